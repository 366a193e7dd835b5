// Analyses the newest mask off the GUI thread.
#include "ui/mask/mask_analyser.h"

#include "core/analysis/mask_traits.h"

namespace evofilter::ui {

MaskAnalyser::MaskAnalyser() {
    rest_.setSingleShot(true);
    rest_.setInterval(100);
    connect(&rest_, &QTimer::timeout, this, &MaskAnalyser::startWhenRested);
}

void MaskAnalyser::analyse(const Mask& mask) {
    if (mask == mask_)
        return;
    mask_ = mask;
    stale_ = !mask.weights.empty();
    if (stale_)
        startWhenRested();
    else
        jobs_.cancel();
}

void MaskAnalyser::startWhenRested() {
    if (!stale_ || jobs_.busy() || rest_.isActive())
        return;
    stale_ = false;
    jobs_.add(
        [mask = mask_](const std::stop_token&) {
            return MaskAnalysis{nearestKnownFilter(mask), describeSymmetry(mask),
                                describeSeparability(mask), frequencyResponse(mask)};
        },
        [this](const MaskAnalysis& analysis) {
            rest_.start();
            emit analysed(analysis);
        });
}

} // namespace evofilter::ui
