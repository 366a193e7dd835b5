// Measures a cube's bands and tests its dimension, off the GUI thread.
#pragma once

#include "core/channels/virtual_dimension.h"
#include "core/image/image.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {

class CubeAnalyser : public QObject {
    Q_OBJECT

public:
    CubeAnalyser();

    /// An empty image only drops what is known. The same cube again changes nothing.
    void setCube(const Image& cube);
    void setOptions(const ChannelOptions& options);

    [[nodiscard]] const Image& cube() const { return cube_; }
    [[nodiscard]] const ChannelOptions& options() const { return options_; }
    /// Null until the cube has been measured.
    [[nodiscard]] const BandStatistics* statistics() const { return statistics_.get(); }
    /// Empty until it has been done with the current options.
    [[nodiscard]] const std::vector<EigenvaluePair>& test() const { return test_; }
    /// Why there will be neither; otherwise empty.
    [[nodiscard]] const QString& failure() const { return failure_; }

signals:
    void changed();

private:
    void startTest();

    Image cube_;
    ChannelOptions options_;
    std::shared_ptr<const BandStatistics> statistics_;
    std::vector<EigenvaluePair> test_;
    QString failure_;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui
