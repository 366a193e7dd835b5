// Text for the window: paths, and numbers as people read them.
#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace evofilter::ui {

QString toQt(std::string_view text);
std::filesystem::path toPath(const QString& path);
/// Without its folders.
QString fileName(std::string_view path);

/// Such as "12,345".
QString formatCount(double count);
/// Three significant digits or more, without an exponent unless the value is tiny or huge.
QString formatValue(double value);
/// Such as "54.1 dB", or "exact".
QString formatPsnr(double psnr);
/// From 0 to 1, such as "0.953".
QString formatShare(double share);

} // namespace evofilter::ui
