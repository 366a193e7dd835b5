// Edits the shown filter, and keeps the steps for undo and redo.
#include "ui/mask/mask_editor.h"

#include "core/base/error.h"
#include "core/export/csv.h"
#include "core/filter/mask_edits.h"
#include "core/filter/number_table.h"
#include "core/training/ranges.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace evofilter::ui {
namespace {

constexpr std::size_t mostSteps = 500;

/// Passes the sources through unchanged.
Filter identityFor(const std::vector<ImagePair>& pairs) {
    std::vector<std::string> notes;
    const auto [source, target] = findRanges(pairs, FloatRange::Auto, notes);
    return {.masks = {{.weights = {1}}}, .source = source, .target = target};
}

} // namespace

MaskEditor::MaskEditor(Workspace& workspace) : workspace_(workspace) {
    connect(&firstFilters_, &JobQueue::failed, &workspace, &Workspace::refuse);
}

void MaskEditor::setWeight(int mask, QPoint cell, const QString& text) {
    attempt(tr("The weight stays as it was."), [&] {
        const Filter& filter = *workspace_.shownFilter();
        Mask written = writtenMask(filter, mask);
        written.weights[cell.y() * written.size.width + cell.x()] =
            parseTypedNumber(text.toStdString());
        record(withWrittenMask(filter, mask, written));
    });
}

void MaskEditor::setBias(int mask, const QString& text) {
    attempt(tr("The bias stays as it was."), [&] {
        const Filter& filter = *workspace_.shownFilter();
        Mask written = writtenMask(filter, mask);
        written.bias = parseTypedNumber(text.toStdString());
        record(withWrittenMask(filter, mask, written));
    });
}

void MaskEditor::paste(int mask) {
    attempt(tr("Nothing was pasted."), [&] {
        const MaskText text = parseMaskText(QGuiApplication::clipboard()->text().toStdString());
        if (const Filter* shown = workspace_.shownFilter()) {
            pasteInto(*shown, mask, text);
            return;
        }
        const PairModel& pair = workspace_.pair();
        if (!pair.complete() || !pair.mismatch().isEmpty())
            throw Error("First open a source and a target that match, to try the mask on.");
        firstFilters_.add(
            [pairs = pair.pairs()](const std::stop_token&) { return identityFor(pairs); },
            [this, text](const Filter& identity) {
                attempt(tr("Nothing was pasted."), [&] { pasteInto(identity, 0, text); });
            });
    });
}

void MaskEditor::pasteInto(const Filter& filter, int mask, const MaskText& text) {
    const Filter pasted = withMaskText(filter, mask, text);
    if (!record(pasted))
        return;
    const auto [width, height] = text.masks.front().size;
    const QString over = pasted.divisor > 0 ? tr(", all over %1").arg(pasted.divisor) : QString();
    emit workspace_.noticed(tr("Pasted %1 × %2 weights%3. Continue trains on from them.")
                                .arg(width)
                                .arg(height)
                                .arg(over));
}

void MaskEditor::copy(int mask) {
    Filter single = *workspace_.shownFilter();
    if (single.masks.size() > 1) {
        single.masks = {single.masks[mask]};
        single.colour = ColourModel::Shared;
    }
    QGuiApplication::clipboard()->setText(toQt(formatCsv({.filter = single})));
    emit workspace_.noticed(tr("Copied the mask as comma-separated values."));
}

void MaskEditor::undo() {
    if (canUndo())
        show(step_ - 1);
}

void MaskEditor::redo() {
    if (canRedo())
        show(step_ + 1);
}

bool MaskEditor::atLastStep() const {
    const Filter* shown = workspace_.shownFilter();
    return workspace_.training().phase() == Phase::Idle && !steps_.empty() && shown != nullptr &&
           *shown == steps_[step_];
}

void MaskEditor::attempt(const QString& failure, const std::function<void()>& work) {
    if (const QString cause = failureOf(work); !cause.isEmpty())
        workspace_.refuse(failure + ' ' + cause);
}

bool MaskEditor::record(const Filter& filter) {
    if (workspace_.training().phase() != Phase::Idle) {
        workspace_.editFilter(filter); // which gives the reason
        return false;
    }
    const Filter* shown = workspace_.shownFilter();
    if (shown != nullptr && *shown == filter)
        return true;
    steps_.resize(atLastStep() ? step_ + 1 : 0);
    if (steps_.empty() && shown != nullptr)
        steps_.push_back(*shown);
    if (steps_.size() > mostSteps)
        steps_.pop_front();
    steps_.push_back(filter);
    show(steps_.size() - 1);
    return true;
}

void MaskEditor::show(std::size_t step) {
    step_ = step;
    const Filter* shown = workspace_.shownFilter();
    const MaskSize size = steps_[step].masks.front().size;
    const bool resized = shown == nullptr || shown->masks.front().size != size;
    workspace_.editFilter(steps_[step]);
    // The form's size follows, or Continue might find no room for the mask.
    if (resized)
        emit workspace_.filterOpened({{"size", fmt::format("{}x{}", size.width, size.height)}});
}

} // namespace evofilter::ui
