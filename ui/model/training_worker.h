// The thread that owns a Trainer for one run, and publishes reports on it.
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

struct Report {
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

/// How fast a run may go.
struct Pace {
    /// By pacedDuration().
    bool forViewing = false;
    /// Generations a second, or 0 for no limit.
    int limit = 0;

    [[nodiscard]] bool slows() const { return forViewing || limit > 0; }
    bool operator==(const Pace&) const = default;
};

/// No call waits for the thread, and the thread shares its lock only to hand over a report.
class TrainingWorker {
public:
    /// A run that starts `paused` does its first generation.
    TrainingWorker(RunRequest request, EngineCache& engines, Pace pace, bool paused);
    /// Abandons the run and waits for the thread.
    ~TrainingWorker();

    /// The report published since the last call, if any. Asks for another.
    std::optional<Report> takeReport();

    /// Takes effect between generations.
    void setPaused(bool paused);
    /// Lets a paused run do one more generation.
    void step();
    void setPace(Pace pace);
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

    EngineCache& engines_;
    /// The thread's own.
    Report state_;
    Clock::time_point generationStart_;

    /// Read once a generation, without the lock.
    std::atomic<bool> paused_;
    std::atomic<bool> paced_;
    std::atomic<bool> reportWanted_ = true;

    std::mutex mutex_;
    std::condition_variable_any flagChanged_;
    Pace pace_;
    int stepsAllowed_ = 0;
    std::optional<Report> published_;
    std::stop_source stop_;
    std::jthread thread_;
};

} // namespace evofilter::ui
