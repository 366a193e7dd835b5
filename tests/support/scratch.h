// What tests of files and messages share.
#pragma once

#include "core/base/error.h"
#include "core/image/image.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>

namespace evofilter::test {

/// An empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    [[nodiscard]] std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const {
        return path() / name;
    }
    /// Hidden ones included.
    [[nodiscard]] int entries() const;

private:
    QTemporaryDir folder_;
};

/// The message of the exception that `action` throws.
template <typename Exception = Error>
QString errorOf(const auto& action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

/// Random samples over the depth's whole range; a float image also has negative and large ones.
Image noiseImage(cv::Size size, int channels, Depth depth, bool alpha = false);

/// Over planes and alpha. Infinite if the images differ in size, depth or channels.
double largestDifference(const Image& a, const Image& b);

} // namespace evofilter::test

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString& searchedText = (text);                                                      \
        QVERIFY2(searchedText.contains(part), qPrintable(searchedText));                           \
    } while (false)
