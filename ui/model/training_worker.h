// The thread that owns a Trainer for one run, and publishes snapshots of it.
#pragma once

#include "ui/model/engine_cache.h"
#include "ui/model/run.h"

#include <QString>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <thread>

namespace evofilter {
class Trainer;
}

namespace evofilter::ui {

enum class Phase : std::uint8_t {
    Idle,
    Preparing, ///< opening the engine, choosing what is `auto`, and fitting least squares
    Evolving,
    Paused,
    Scoring, ///< evolution has ended; the winner is being measured on all pixels
};

struct Snapshot {
    Phase phase = Phase::Preparing;
    OpenedEngine engine{};
    /// Empty until there is a filter.
    std::optional<Run> run{};
    /// What ended the run, if something went wrong.
    QString failure{};
};

/// The least time that a paced generation takes. The first ones, which change the picture most,
/// are the slowest: 10 take about a second, 100 four seconds, and no run is held up for over ten.
std::chrono::duration<double> pacedDuration(int generation);

/// No call waits for the thread, and the thread shares its lock only to hand over a snapshot.
class TrainingWorker {
public:
    TrainingWorker(RunRequest request, EngineCache& engines, bool paced);
    /// Abandons the run and waits for the thread.
    ~TrainingWorker();

    /// The snapshot published since the last call, if any. Asks for another.
    std::optional<Snapshot> takeSnapshot();

    /// Takes effect between generations.
    void setPaused(bool paused) { set(paused_, paused); }
    void setPaced(bool paced) { set(paced_, paced); }
    /// Ends evolution within the current generation. The best so far is still scored.
    void stop() { stop_.request_stop(); }

private:
    using Clock = std::chrono::steady_clock;

    void train(const RunRequest& request, const std::stop_token& abandon);
    void evolve(Trainer& trainer, Run& run);
    void waitWhilePaused(const Trainer& trainer, Run& run);
    void keepPace(int generation);
    void publish(Phase phase, const Trainer& trainer, Run& run);
    void publish(Phase phase);
    void set(std::atomic<bool>& flag, bool value);

    EngineCache& engines_;
    /// The thread's own.
    Snapshot state_;
    Clock::time_point generationStart_;

    /// Read once a generation, without the lock.
    std::atomic<bool> paused_ = false;
    std::atomic<bool> paced_;
    std::atomic<bool> snapshotWanted_ = true;

    std::mutex mutex_;
    std::condition_variable_any flagChanged_;
    std::optional<Snapshot> published_;
    std::stop_source stop_;
    std::jthread thread_;
};

} // namespace evofilter::ui
