// The inspectors of all models, with that of the shown filter on top.
#include "ui/inspector_stack.h"

#include "ui/inspector/filter_editor.h"
#include "ui/labels/class_panel.h"
#include "ui/mask/mask_panel.h"
#include "ui/model/workspace.h"
#include "ui/program/program_panel.h"

namespace evofilter::ui {

InspectorStack::InspectorStack(Workspace& workspace) {
    auto* editor = new FilterEditor(workspace, this);
    for (Inspector* inspector : std::initializer_list<Inspector*>{
             new MaskPanel(workspace, *editor), new ProgramPanel(workspace, *editor),
             new ClassPanel(workspace, *editor)}) {
        addWidget(inspector);
        connect(&workspace, &Workspace::changed, this, [this, &workspace, inspector] {
            if (inspector->model() == workspace.shownModel())
                setCurrentWidget(inspector);
        });
    }
}

} // namespace evofilter::ui
