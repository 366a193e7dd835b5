// A folder with a known pair of images in it, in which to run the real evofilter-cli.
#pragma once

#include "core/filter/filter.h"
#include "tests/support/scratch.h"

#include <QJsonObject>
#include <QProcess>
#include <QTest>

namespace evofilter::test {

struct Outcome {
    /// -1 if the program crashed or did not end.
    int status = -1;
    QString output;
    QString messages;

    [[nodiscard]] QJsonObject json() const;
};

/// Holds source.png, target.png, and true.json: the filter that made one from the other.
class Workspace : public ScratchFolder {
public:
    Workspace();

    /// Splits `arguments` as a shell would.
    void start(QProcess& process, const QString& arguments) const;
    [[nodiscard]] Outcome run(const QString& arguments) const;

    /// How far the weights in a filter file are from the true ones, at most.
    [[nodiscard]] double weightError(const std::string& name) const;
};

/// Starts a test's table of refused command lines, and returns the function that adds a row.
inline auto refusalTable() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("message");
    return [](const char* arguments, int status, const char* message) {
        QTest::newRow(arguments) << arguments << status << message;
    };
}

Outcome outcomeOf(QProcess& process);

/// What OpenCV makes of an image with the true filter: asymmetric, 3x3, with a bias and clipping.
Image filteredByOpenCv(Image image);

} // namespace evofilter::test

#define VERIFY_STATUS(outcome, expected)                                                           \
    QVERIFY2((outcome).status == (expected), qPrintable((outcome).messages))
