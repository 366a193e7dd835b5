// For event filters that take files which are dropped anywhere on a window.
#include "ui/model/drags.h"

#include "ui/model/offered_images.h"

#include <QDropEvent>
#include <QWidget>

namespace evofilter::ui {

QStringList filesDraggedOver(const QWidget& window, QObject* watched, QEvent& event) {
    const bool drags = event.type() == QEvent::DragEnter || event.type() == QEvent::DragMove ||
                       event.type() == QEvent::Drop;
    if (!drags || !watched->isWidgetType() || qobject_cast<QWidget*>(watched)->window() != &window)
        return {};
    return filesIn(*dynamic_cast<QDropEvent&>(event).mimeData());
}

bool acceptDrag(QEvent& event) {
    dynamic_cast<QDropEvent&>(event).setDropAction(Qt::CopyAction);
    event.accept();
    return event.type() == QEvent::Drop;
}

} // namespace evofilter::ui
