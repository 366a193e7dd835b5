// The best filter so far, a mask at a time: its heat map, its sum and its bias.
#include "ui/panels/mask_panel.h"

#include "core/image/display.h"
#include "ui/model/workspace.h"
#include "ui/panels/colour_bar.h"
#include "ui/panels/elided_label.h"
#include "ui/panels/heat_map.h"
#include "ui/support/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QStyledItemDelegate>

#include <numeric>

namespace evofilter::ui {
namespace {

/// The whole numbers of an integer mask, and any other mask as it is.
Mask asWritten(Mask mask, int divisor) {
    if (divisor == 0)
        return mask;
    for (double& weight : mask.weights)
        weight = std::round(weight * divisor);
    mask.bias = std::round(mask.bias * divisor);
    return mask;
}

} // namespace

MaskPanel::MaskPanel(Workspace& workspace)
    : Card(tr("Mask")),
      picker_(new QComboBox),
      heatMap_(new HeatMap),
      key_(new ColourBar(divergingColour)),
      summary_(new ElidedLabel(Qt::AlignHCenter)) {
    setObjectName("maskPanel");
    picker_->setObjectName("maskPicker");
    picker_->setAccessibleName(tr("Shown mask"));
    picker_->setToolTip(tr("Which of the filter's masks to show. All share one colour scale."));
    picker_->setItemDelegate(new QStyledItemDelegate(picker_));
    picker_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    picker_->hide();
    summary_->setObjectName("maskSummary");
    addToHeader(picker_);
    addToHeader(key_);
    body().addWidget(heatMap_, 1);
    body().addWidget(summary_);
    connect(picker_, &QComboBox::activated, this, &MaskPanel::showPicked);
    connect(&workspace, &Workspace::shownFilterChanged, this, [this, &workspace] {
        if (const Filter* filter = workspace.shownFilter())
            showFilter(*filter);
    });
}

void MaskPanel::showFilter(const Filter& filter) {
    const bool sameMasks =
        filter.colour == filter_.colour && filter.masks.size() == filter_.masks.size();
    filter_ = filter;
    if (!sameMasks) {
        picker_->clear();
        for (std::size_t mask = 0; mask < filter_.masks.size(); ++mask)
            picker_->addItem(toQt(maskName(filter_, mask)));
        picker_->setVisible(picker_->count() > 1);
    }
    QStringList traits;
    if (filter_.colour == ColourModel::Luma)
        traits << tr("on luma");
    if (filter_.linearLight && picker_->count() == 1)
        traits << tr("linear light");
    setCaption(traits.join(", "));
    showPicked();
}

void MaskPanel::showPicked() {
    const bool whole = filter_.divisor > 0;
    double limit = 0;
    for (const Mask& each : filter_.masks)
        for (const double weight : asWritten(each, filter_.divisor).weights)
            limit = std::max(limit, std::abs(weight));
    const Mask mask = asWritten(filter_.masks[picker_->currentIndex()], filter_.divisor);
    heatMap_->setMask(mask, limit, whole);
    key_->setLimit(limit);

    const double sum = std::reduce(mask.weights.begin(), mask.weights.end());
    const int biasDecimals = filter_.target.clips() ? 2 : 4;
    QStringList parts{tr("%1 × %2").arg(mask.size.width).arg(mask.size.height),
                      tr("sum %1").arg(formatWeight(sum, whole ? 0 : 3)),
                      tr("bias %1").arg(formatWeight(mask.bias, whole ? 0 : biasDecimals))};
    if (whole)
        parts << tr("all over %1").arg(filter_.divisor);
    summary_->setText(parts.join("  ·  "));
}

} // namespace evofilter::ui
