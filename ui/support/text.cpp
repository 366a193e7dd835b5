// Text for the window: paths, and numbers as people read them.
#include "ui/support/text.h"

#include <QCoreApplication>
#include <QFile>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace evofilter::ui {

QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path toPath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

QString fileName(std::string_view path) {
    return toQt(path).section('/', -1);
}

QString formatCount(double count) {
    return QLocale(QLocale::English).toString(count, 'f', 0);
}

QString formatValue(double value) {
    const double magnitude = std::abs(value);
    if (magnitude == 0)
        return QStringLiteral("0");
    if (std::isnan(value) || magnitude < 1e-4 || magnitude >= 1e6)
        return QString::number(value, 'g', 3);
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(magnitude)));
    return QString::number(value, 'f', std::max(decimals, 0));
}

QString formatShare(double share) {
    return QString::number(share, 'f', 3);
}

QString formatPsnr(double psnr) {
    return std::isinf(psnr) && psnr > 0 ? QCoreApplication::translate("Scores", "exact")
                                        : QStringLiteral("%1 dB").arg(psnr, 0, 'f', 1);
}

} // namespace evofilter::ui
