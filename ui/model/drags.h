// For event filters that take files which are dropped anywhere on a window.
#pragma once

#include <QStringList>

class QEvent;
class QObject;
class QWidget;

namespace evofilter::ui {

/// Empty unless the event is a drag or a drop of files on a part of the window.
QStringList filesDraggedOver(const QWidget& window, QObject* watched, QEvent& event);

/// Accepts such an event, and returns whether it is the drop itself.
bool acceptDrag(QEvent& event);

} // namespace evofilter::ui
