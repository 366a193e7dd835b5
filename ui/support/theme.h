// The window's look: its palette, style sheet and icons. None depends on the desktop's.
#pragma once

#include <QColor>
#include <QIcon>

class QWidget;

namespace evofilter::ui {

namespace colours {
inline constexpr QColor window{0x12, 0x14, 0x18};
inline constexpr QColor card{0x1c, 0x1f, 0x26};
inline constexpr QColor field{0x28, 0x2c, 0x36};
inline constexpr QColor line{0x36, 0x3c, 0x49};
inline constexpr QColor text{0xe6, 0xe9, 0xef};
inline constexpr QColor muted{0x98, 0xa1, 0xb3};
inline constexpr QColor disabled{0x5a, 0x62, 0x72};
inline constexpr QColor accent{0x3d, 0xd6, 0xa3};
inline constexpr QColor meanCurve{0x8a, 0x9c, 0xf5};
inline constexpr QColor baselineCurve{0xf2, 0xb8, 0x5c};
inline constexpr QColor coral{0xf4, 0x7c, 0x72};
inline constexpr QColor orchid{0xdc, 0x8c, 0xe8};
} // namespace colours

/// What a window leaves of the screen for its title bar and borders.
inline constexpr QSize roomForFrame(16, 48);

/// Call once, before any widget is made.
void applyTheme();

/// One of resources/icons, in one colour.
QIcon themedIcon(const QString& name, QColor colour = colours::text);

/// The same with room at both sides, to stand beside a button's text.
QIcon buttonIcon(const QString& name, QColor colour = colours::text);
inline constexpr QSize buttonIconSize(22, 16);

/// Sets a property that the style sheet selects on.
void setStyleFlag(QWidget& widget, const char* name, bool on);

} // namespace evofilter::ui
