// The window's look, light or dark: its palette, style sheet and icons.
#pragma once

#include <QColor>
#include <QIcon>

#include <cstdint>

class QWidget;

namespace evofilter::ui {

/// Those of the theme in use. Read them when painting, on the GUI thread, and renew what is made
/// from them on QEvent::PaletteChange. Icons renew themselves.
namespace colours {
extern const QColor& window;
extern const QColor& card;
extern const QColor& field;
extern const QColor& line;
extern const QColor& text;
extern const QColor& muted;
extern const QColor& disabled;
extern const QColor& accent;
extern const QColor& meanCurve;
extern const QColor& baselineCurve;
extern const QColor& coral;
extern const QColor& orchid;
} // namespace colours

enum class Theme : std::uint8_t { Desktop, Light, Dark };

/// What a window leaves of the screen for its title bar and borders.
inline constexpr QSize roomForFrame(16, 48);

/// Call before any widget is made, and again to change the theme.
void applyTheme(Theme theme = Theme::Desktop);
[[nodiscard]] bool themeIsDark();

/// One of resources/icons, in one colour. If that is one of `colours`, it follows the theme.
QIcon themedIcon(const QString& name, QColor colour = colours::text);

/// The same with room at both sides, to stand beside a button's text.
QIcon buttonIcon(const QString& name, QColor colour = colours::text);
inline constexpr QSize buttonIconSize(22, 16);

/// Sets a property that the style sheet selects on.
void setStyleFlag(QWidget& widget, const char* name, bool on);

} // namespace evofilter::ui
