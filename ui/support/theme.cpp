// The window's look: its palette, style sheet and icons. None depends on the desktop's.
#include "ui/support/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
#include <QWidget>

// Qt's macro must stand outside any namespace.
static void loadResources() { // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(evofilter);
}

namespace evofilter::ui {
namespace {

QPixmap renderSvg(const QString& name, QSize size) {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    const QRectF square((size.width() - size.height()) / 2.0, 0, size.height(), size.height());
    QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(name)).render(&painter, square);
    return pixmap;
}

QPixmap tinted(QPixmap pixmap, QColor colour) {
    QPainter painter(&pixmap);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), colour);
    painter.end();
    return pixmap;
}

QIcon makeIcon(const QString& name, QColor colour, QSize size) {
    QIcon icon;
    for (const int scale : {1, 2, 4}) {
        const QPixmap shape = renderSvg(name, size * scale);
        icon.addPixmap(tinted(shape, colour));
        icon.addPixmap(tinted(shape, colours::disabled), QIcon::Disabled);
    }
    return icon;
}

QPalette darkPalette() {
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

void applyTheme() {
    loadResources();
    QApplication::setStyle(QStringLiteral("Fusion"));
    QApplication::setPalette(darkPalette());
    QApplication::setWindowIcon(renderSvg(QStringLiteral("evofilter"), {128, 128}));
    QFile sheet(QStringLiteral(":/theme.qss"));
    if (sheet.open(QFile::ReadOnly))
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
}

QIcon themedIcon(const QString& name, QColor colour) {
    return makeIcon(name, colour, {16, 16});
}

QIcon buttonIcon(const QString& name, QColor colour) {
    return makeIcon(name, colour, buttonIconSize);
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
