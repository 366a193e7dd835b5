// Analyses the newest mask off the GUI thread, seldom enough to leave the CPU to training.
#pragma once

#include "core/analysis/frequency_response.h"
#include "core/analysis/known_filter.h"
#include "ui/support/job_queue.h"

#include <QTimer>

namespace evofilter::ui {

struct MaskAnalysis {
    std::optional<KnownFilter> known{};
    std::string symmetry{};
    std::string separability{};
    FrequencyResponse response{};
};

class MaskAnalyser : public QObject {
    Q_OBJECT

public:
    MaskAnalyser();

    /// A mask without weights only drops what is under way.
    void analyse(const Mask& mask);

signals:
    void analysed(const evofilter::ui::MaskAnalysis& analysis);

private:
    void startWhenRested();

    Mask mask_;
    /// The mask is newer than the last analysis that was started.
    bool stale_ = false;
    QTimer rest_;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui
