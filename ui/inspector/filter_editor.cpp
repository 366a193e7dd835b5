// Takes edits of the shown filter, of any model.
#include "ui/inspector/filter_editor.h"

#include "core/pairs/ranges.h"
#include "ui/model/undo_actions.h"
#include "ui/model/workspace.h"

namespace evofilter::ui {

FilterEditor::FilterEditor(Workspace& workspace, QObject* parent)
    : QObject(parent),
      workspace_(workspace),
      undoActions_(makeUndoActions(workspace.history(), *this)) {
    connect(&identities_, &JobQueue::failed, &workspace, &Workspace::refuse);
}

bool FilterEditor::record(const Filter& filter, bool amends) {
    const bool idle = workspace_.training().phase() == Phase::Idle;
    const Filter* shown = workspace_.shownFilter();
    if (!idle || shown == nullptr || *shown != filter)
        workspace_.editFilter(filter, amends);
    return idle;
}

void FilterEditor::attempt(const QString& failure, const std::function<void()>& work) {
    if (const QString cause = failureOf(work); !cause.isEmpty())
        workspace_.refuse(failure + ' ' + cause);
}

bool FilterEditor::pairsAreReady() const {
    return workspace_.pair().complete() && workspace_.pair().mismatch().isEmpty();
}

void FilterEditor::withIdentity(const std::function<void(const Filter&)>& use) {
    identities_.cancel();
    identities_.add(
        [pairs = workspace_.pair().pairs()](const std::stop_token&) {
            std::vector<std::string> notes;
            const auto [source, target] = findRanges(pairs, FloatRange::Auto, notes);
            return Filter{.masks = {{.weights = {1}}}, .source = source, .target = target};
        },
        use);
}

} // namespace evofilter::ui
