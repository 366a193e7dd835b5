// Runs a benchmark sweep off the GUI thread, and collects its measurements as they come.
#pragma once

#include "core/benchmark/sweep.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {

class BenchmarkRunner : public QObject {
    Q_OBJECT

public:
    explicit BenchmarkRunner(EngineOpener opener);
    ~BenchmarkRunner() override;

    /// Answered by gpuChecked.
    void checkGpu(int gpu);

    /// Drops the last sweep's results.
    void start(const Sweep& sweep, const std::vector<Entrant>& methods);
    /// Keeps the results so far.
    void stop() { stop_.request_stop(); }

    /// Until the work has really ended, which is a moment after stop().
    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] const std::vector<Measurement>& results() const { return results_; }
    /// How many results the whole sweep has.
    [[nodiscard]] int total() const { return total_; }

signals:
    /// Why the GPU cannot run; empty if it can.
    void gpuChecked(const QString& problem);
    /// A sweep has started or ended, or has a new result.
    void changed();
    void failed(const QString& message);

private:
    void add(const Measurement& result);
    void finish(const QString& failure);

    EngineOpener opener_;
    std::vector<Measurement> results_;
    int total_ = 0;
    bool running_ = false;
    std::stop_source stop_;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui
