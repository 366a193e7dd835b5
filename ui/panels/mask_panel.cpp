// The best mask so far: its heat map, its sum and its bias.
#include "ui/panels/mask_panel.h"

#include "core/image/display.h"
#include "ui/model/run.h"
#include "ui/panels/colour_bar.h"
#include "ui/panels/elided_label.h"
#include "ui/panels/heat_map.h"

#include <QBoxLayout>

#include <numeric>

namespace evofilter::ui {

MaskPanel::MaskPanel()
    : Card(tr("Mask")),
      heatMap_(new HeatMap),
      key_(new ColourBar(divergingColour)),
      summary_(new ElidedLabel(Qt::AlignHCenter)) {
    addToHeader(key_);
    body().addWidget(heatMap_, 1);
    body().addWidget(summary_);
}

void MaskPanel::showRun(const Run& run) {
    const Mask& mask = run.filter.masks.front();
    heatMap_->setMask(mask);
    key_->setLimit(heatMap_->limit());
    summary_->setText(
        tr("%1 × %2  ·  sum %3  ·  bias %4")
            .arg(mask.size.width)
            .arg(mask.size.height)
            .arg(formatWeight(std::reduce(mask.weights.begin(), mask.weights.end()), 3),
                 formatWeight(mask.bias, run.filter.target.clips() ? 2 : 4)));
}

} // namespace evofilter::ui
