// The "Apply to" menu, which takes the filter that is shown to other images.
#include "ui/apply/apply_menu.h"

#include "ui/apply/batch_dialog.h"
#include "ui/apply/trial_dialog.h"
#include "ui/model/workspace.h"
#include "ui/support/tool_bar.h"

#include <QMenu>

namespace evofilter::ui {

ApplyMenu::ApplyMenu(QWidget& window, Workspace& workspace, FileDialogs& dialogs)
    : QObject(&window) {
    const auto tryOnImage = [this, &window, &workspace, &dialogs] {
        dialogs.openImage(
            tr("Try the filter on"),
            [this, &window, &workspace, filter = *workspace.shownFilter()](const QString& path) {
                if (trial_ == nullptr)
                    trial_ = new TrialDialog(workspace.saver().kept(), window);
                trial_->tryOn(filter, workspace.labelling().looksOf(filter.classes), path,
                              {.asIs = workspace.plannedSettings().asIs});
            });
    };
    const auto applyToFolder = [this, &window, &workspace] {
        if (batch_ == nullptr)
            batch_ = new BatchDialog(workspace.saver().kept(), window);
        batch_->openFor(*workspace.shownFilter(), workspace.plannedSettings().asIs);
    };
    QMenu* menu =
        makeMenu(window, {"apply", tr("&Apply to"), tr("Run the filter on other images"), "image"});
    menu->addAction(makeAction(*this,
                               {"applyToImage", tr("Another image…"),
                                tr("See the filter on another image"), nullptr, tr("Ctrl+I")},
                               tryOnImage));
    menu->addAction(makeAction(*this,
                               {"applyToFolder", tr("A folder…"),
                                tr("Filter every image in a folder"), nullptr, tr("Ctrl+Shift+I")},
                               applyToFolder));
    action_ = menu->menuAction();

    const auto update = [menu, &workspace] {
        const bool hasFilter = workspace.shownFilter() != nullptr;
        menu->menuAction()->setEnabled(hasFilter);
        for (QAction* action : menu->actions())
            action->setEnabled(hasFilter);
    };
    update();
    connect(&workspace, &Workspace::changed, this, update);
}

} // namespace evofilter::ui
