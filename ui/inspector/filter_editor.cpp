// Takes edits of the shown filter, of any model, and keeps the steps for undo and redo.
#include "ui/inspector/filter_editor.h"

#include "core/training/ranges.h"
#include "ui/model/workspace.h"
#include "ui/support/tool_bar.h"

#include <QAction>

#include <fmt/core.h>

namespace evofilter::ui {
namespace {

constexpr std::size_t mostSteps = 500;

/// What must change in the form for Continue to take the filter, as it would have taken `before`.
TypedSettings settingsToFollow(const Filter* before, const Filter& filter) {
    if (modelOf(filter) != ModelKind::Masks)
        return settingsNeededBy(filter);
    const MaskSize size = filter.masks.front().size;
    if (before != nullptr && before->masks.front().size == size)
        return {};
    return {{"size", fmt::format("{}x{}", size.width, size.height)}};
}

} // namespace

FilterEditor::FilterEditor(Workspace& workspace, QObject* parent)
    : QObject(parent),
      workspace_(workspace),
      undo_(makeAction(*this,
                       {"undoEdit", tr("&Undo"), tr("Undo the last stroke, or edit of the filter"),
                        "mask-undo", tr("Ctrl+Z"), "Edit"},
                       [this] { move(-1); })),
      redo_(makeAction(*this,
                       {"redoEdit", tr("&Redo"), tr("Redo what was undone"), "mask-redo",
                        tr("Ctrl+Shift+Z"), "Edit"},
                       [this] { move(1); })) {
    connect(&identities_, &JobQueue::failed, &workspace, &Workspace::refuse);
    connect(&workspace, &Workspace::changed, this, &FilterEditor::updateAvailability);
    updateAvailability();
}

bool FilterEditor::record(const Filter& filter, bool amends) {
    if (workspace_.training().phase() != Phase::Idle) {
        workspace_.editFilter(filter); // which gives the reason
        return false;
    }
    const Filter* shown = workspace_.shownFilter();
    if (shown != nullptr && *shown == filter)
        return true;
    if (atLastStep())
        steps_.resize(amends ? step_ : step_ + 1);
    else
        steps_.assign(shown != nullptr ? 1 : 0, shown != nullptr ? *shown : filter);
    if (steps_.size() > mostSteps)
        steps_.pop_front();
    steps_.push_back(filter);
    show(steps_.size() - 1);
    return true;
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

bool FilterEditor::atLastStep() const {
    const Filter* shown = workspace_.shownFilter();
    return workspace_.training().phase() == Phase::Idle && !steps_.empty() && shown != nullptr &&
           *shown == steps_[step_];
}

bool FilterEditor::stepsAreStrokes() const {
    return workspace_.shownModel() == ModelKind::Labels || !atLastStep();
}

void FilterEditor::move(int direction) {
    if (stepsAreStrokes())
        workspace_.pair().editStrokes(direction < 0 ? &StrokeHistory::undo : &StrokeHistory::redo);
    else
        show(step_ + direction);
}

void FilterEditor::show(std::size_t step) {
    step_ = step;
    const TypedSettings settings = settingsToFollow(workspace_.shownFilter(), steps_[step]);
    workspace_.editFilter(steps_[step]);
    if (!settings.empty())
        emit workspace_.filterOpened(settings);
}

void FilterEditor::updateAvailability() {
    const StrokeHistory& strokes = workspace_.pair().current().strokes();
    undo_->setEnabled(stepsAreStrokes() ? strokes.canUndo() : step_ > 0);
    redo_->setEnabled(stepsAreStrokes() ? strokes.canRedo() : step_ + 1 < steps_.size());
}

} // namespace evofilter::ui
