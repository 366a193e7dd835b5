// The edits that can be made to the shown filter's masks.
#include "ui/mask/mask_editor.h"

#include "core/base/error.h"
#include "core/export/csv.h"
#include "core/import/mask_edits.h"
#include "core/import/number_table.h"
#include "ui/inspector/filter_editor.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace evofilter::ui {

double shownBias(const Filter& filter, int mask) {
    if (!filter.channels)
        return writtenMask(filter, mask).bias;
    double sum = 0;
    for (const Mask& each :
         std::span(filter.masks).subspan(mask - mask % filter.bands, filter.bands))
        sum += each.bias;
    return sum;
}

MaskEditor::MaskEditor(Workspace& workspace, FilterEditor& editor)
    : workspace_(workspace), editor_(editor) {}

void MaskEditor::setWeight(int mask, QPoint cell, const QString& text) {
    editor_.attempt(tr("The weight stays as it was."), [&] {
        const Filter& filter = *workspace_.shownFilter();
        Mask written = writtenMask(filter, mask);
        written.weights[cell.y() * written.size.width + cell.x()] =
            parseTypedNumber(text.toStdString());
        editor_.record(withWrittenMask(filter, mask, written));
    });
}

void MaskEditor::setBias(int mask, const QString& text) {
    editor_.attempt(tr("The bias stays as it was."), [&] {
        const Filter& filter = *workspace_.shownFilter();
        Mask written = writtenMask(filter, mask);
        const double others = shownBias(filter, mask) - written.bias;
        written.bias = parseTypedNumber(text.toStdString()) - others;
        editor_.record(withWrittenMask(filter, mask, written));
    });
}

void MaskEditor::paste(int mask) {
    editor_.attempt(tr("Nothing was pasted."), [&] {
        const MaskText text = parseMaskText(QGuiApplication::clipboard()->text().toStdString());
        if (const Filter* shown = workspace_.shownFilter();
            shown != nullptr && modelOf(*shown) == ModelKind::Masks) {
            pasteInto(*shown, mask, text);
            return;
        }
        if (!editor_.pairsAreReady())
            throw Error("First open a source and a target that match, to try the mask on.");
        editor_.withIdentity([this, text](const Filter& identity) {
            editor_.attempt(tr("Nothing was pasted."), [&] { pasteInto(identity, 0, text); });
        });
    });
}

void MaskEditor::pasteInto(const Filter& filter, int mask, const MaskText& text) {
    Filter pasted = withMaskText(filter, mask, text);
    // Derived channels are real numbers, which no integer mask can read.
    if (pasted.channels) {
        pasted.divisor = 0;
        pasted.rounding = filter.rounding;
    }
    if (!editor_.record(pasted))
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
    if (single.masks.size() > 1 || single.channels) {
        single.masks = {single.masks[mask]};
        single.channels = {};
        single.bands = Filter().bands;
        single.colour = ColourModel::Shared;
    }
    QGuiApplication::clipboard()->setText(toQt(formatCsv({.filter = single})));
    emit workspace_.noticed(tr("Copied the mask as comma-separated values."));
}

} // namespace evofilter::ui
