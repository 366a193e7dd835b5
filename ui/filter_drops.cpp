// Opens a filter or a mask that is dropped anywhere on the window.
#include "ui/filter_drops.h"

#include "core/import/open_filter.h"
#include "ui/model/drags.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"

#include <QApplication>
#include <QWidget>

namespace evofilter::ui {

FilterDrops::FilterDrops(QWidget& window, Workspace& workspace)
    : QObject(&window), window_(window), workspace_(workspace) {
    qApp->installEventFilter(this);
}

bool FilterDrops::eventFilter(QObject* watched, QEvent* event) {
    const QStringList files = filesDraggedOver(window_, watched, *event);
    if (files.size() != 1 || !isMeantAsFilter(toPath(files.front())))
        return false;
    if (!acceptDrag(*event))
        return true;
    if (workspace_.training().phase() == Phase::Idle)
        workspace_.openFilter(files.front());
    else
        workspace_.refuse(tr("Stop the run before you open a filter."));
    return true;
}

} // namespace evofilter::ui
