// The window's look, light or dark: its palette, style sheet and icons.
#include "ui/support/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QStyle>
#include <QSvgRenderer>
#include <QWidget>

#include <algorithm>
#include <array>
#include <cmath>

// Qt's macro must stand outside any namespace.
static void loadResources() { // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(evofilter);
}

namespace evofilter::ui {
namespace {

/// In the order of `colours`. No colour stands twice in one scheme.
using Scheme = std::array<QColor, 12>;
constexpr Scheme dark{{{0x12, 0x14, 0x18},
                       {0x1c, 0x1f, 0x26},
                       {0x28, 0x2c, 0x36},
                       {0x36, 0x3c, 0x49},
                       {0xe6, 0xe9, 0xef},
                       {0x98, 0xa1, 0xb3},
                       {0x5a, 0x62, 0x72},
                       {0x3d, 0xd6, 0xa3},
                       {0x8a, 0x9c, 0xf5},
                       {0xf2, 0xb8, 0x5c},
                       {0xf4, 0x7c, 0x72},
                       {0xdc, 0x8c, 0xe8}}};
constexpr Scheme light{{{0xf0, 0xf2, 0xf5},
                        {0xff, 0xff, 0xff},
                        {0xe2, 0xe6, 0xec},
                        {0xcb, 0xd1, 0xdb},
                        {0x1b, 0x20, 0x2a},
                        {0x56, 0x60, 0x72},
                        {0xa0, 0xa8, 0xb6},
                        {0x05, 0x7a, 0x57},
                        {0x44, 0x5a, 0xd0},
                        {0xa3, 0x62, 0x00},
                        {0xc2, 0x36, 0x2c},
                        {0x9c, 0x3c, 0xb0}}};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): like Qt's own palette
constinit Scheme inUse = dark;

QPixmap renderSvg(const QString& name, QSize size) {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    const QRectF square((size.width() - size.height()) / 2.0, 0, size.height(), size.height());
    QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(name)).render(&painter, square);
    return pixmap;
}

/// Draws at the size and pixel ratio that is asked for, in the theme of the moment.
class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, QColor colour, QSize shape)
        : name_(std::move(name)),
          colour_(colour),
          role_(std::ranges::find(inUse, colour) - inUse.begin()),
          shape_(shape) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(*this); }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return shape_.scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor normal = role_ < inUse.size() ? inUse[role_] : colour_;
        const QColor colour = mode == QIcon::Disabled ? colours::disabled : normal;
        const QSize fitted = actualSize(size, mode, state);
        const QString key = QStringLiteral("%1 %2 %3 %4")
                                .arg(name_, colour.name())
                                .arg(fitted.width())
                                .arg(fitted.height());
        QPixmap pixmap;
        if (!fitted.isEmpty() && !QPixmapCache::find(key, &pixmap)) {
            pixmap = renderSvg(name_, fitted);
            QPainter painter(&pixmap);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(pixmap.rect(), colour);
            painter.end();
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State state) override {
        QRect fitted({}, actualSize(rect.size(), mode, state));
        fitted.moveCenter(rect.center());
        painter->drawPixmap(
            fitted, pixmap(fitted.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString name_;
    QColor colour_;
    /// Where the colour stands in a scheme; past the end if it is not the theme's.
    std::size_t role_;
    QSize shape_;
};

bool desktopIsDark() {
    // Only the palette that the application starts with is the desktop's.
    static const QPalette desktop = QApplication::palette();
    return desktop.color(QPalette::Window).lightness() <
           desktop.color(QPalette::WindowText).lightness();
}

QString styleSheet() {
    QFile file(QStringLiteral(":/theme.qss"));
    if (!file.open(QFile::ReadOnly))
        return {};
    const auto tint = [](QColor colour, float share) {
        const auto mix = [&](float (QColor::*part)() const) {
            return std::lerp((colours::card.*part)(), (colour.*part)(), share);
        };
        return QColor::fromRgbF(mix(&QColor::redF), mix(&QColor::greenF), mix(&QColor::blueF))
            .name();
    };
    return QString::fromUtf8(file.readAll())
        .replace("$hover", colours::accent.lighter(112).name())
        .replace("$problemFill", tint(colours::coral, 0.15F))
        .replace("$problemLine", tint(colours::coral, 0.55F))
        .replace("$problem", colours::coral.name())
        .replace("$noticeFill", tint(colours::accent, 0.12F))
        .replace("$noticeLine", tint(colours::accent, 0.45F));
}

QPalette makePalette() {
    QPalette palette(colours::field, colours::window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours::text);
        palette.setColor(QPalette::Disabled, role, colours::disabled);
    }
    palette.setColor(QPalette::Base, colours::card);
    palette.setColor(QPalette::AlternateBase, colours::field);
    palette.setColor(QPalette::ToolTipBase, colours::field);
    palette.setColor(QPalette::Mid, colours::line);
    palette.setColor(QPalette::Midlight, colours::disabled);
    palette.setColor(QPalette::Light, colours::muted);
    palette.setColor(QPalette::PlaceholderText, colours::muted);
    palette.setColor(QPalette::Highlight, colours::accent);
    palette.setColor(QPalette::HighlightedText, colours::window);
    palette.setColor(QPalette::Link, colours::accent);
    return palette;
}

} // namespace

namespace colours {
const QColor& window = inUse[0];
const QColor& card = inUse[1];
const QColor& field = inUse[2];
const QColor& line = inUse[3];
const QColor& text = inUse[4];
const QColor& muted = inUse[5];
const QColor& disabled = inUse[6];
const QColor& accent = inUse[7];
const QColor& meanCurve = inUse[8];
const QColor& baselineCurve = inUse[9];
const QColor& coral = inUse[10];
const QColor& orchid = inUse[11];
} // namespace colours

void applyTheme(Theme theme) {
    const bool desktopDark = desktopIsDark();
    inUse = theme == Theme::Dark || (theme == Theme::Desktop && desktopDark) ? dark : light;
    if (qApp->styleSheet().isEmpty()) {
        loadResources();
        QApplication::setStyle(QStringLiteral("Fusion"));
        QIcon icon;
        for (const int side : {16, 32, 48, 64, 128})
            icon.addPixmap(renderSvg(QStringLiteral("evofilter"), {side, side}));
        QApplication::setWindowIcon(icon);
    }
    QApplication::setPalette(makePalette());
    qApp->setStyleSheet(styleSheet());
    // Under a style sheet, Qt does not pass the application's palette on to every widget.
    for (QWidget* widget : QApplication::allWidgets())
        QApplication::postEvent(widget, new QEvent(QEvent::PaletteChange));
}

bool themeIsDark() {
    return inUse == dark;
}

QIcon themedIcon(const QString& name, QColor colour) {
    return QIcon(new TintedIcon(name, colour, {16, 16}));
}

QIcon buttonIcon(const QString& name, QColor colour) {
    return QIcon(new TintedIcon(name, colour, buttonIconSize));
}

void setStyleFlag(QWidget& widget, const char* name, bool on) {
    if (widget.property(name).toBool() == on)
        return;
    widget.setProperty(name, on);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    widget.update();
}

} // namespace evofilter::ui
