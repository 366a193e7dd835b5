// The GUI thread's side of training: starts and steers the worker, and reads it on a timer.
#pragma once

#include "ui/model/training_worker.h"
#include "ui/support/job_queue.h"

#include <QTimer>

#include <memory>

namespace evofilter::ui {

class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(EngineOpener opener);

    /// Opens the engine ahead of a run, so that the window can name it and Train starts at once.
    void prepareEngine(const Settings& settings);

    /// The last run is kept until the new one has something to show.
    void start(RunRequest request);
    /// Makes a saved filter the last run. Does nothing while a run goes on.
    void adopt(const FilterFile& file);
    void setPaused(bool paused);
    void stop();
    void setFullSpeed(bool fullSpeed);

    [[nodiscard]] Phase phase() const { return phase_; }
    /// Whether there is evolution to pause or stop.
    [[nodiscard]] bool steerable() const;
    [[nodiscard]] bool pauseRequested() const { return pauseRequested_; }
    [[nodiscard]] bool paced() const { return startsFarOff_ && !fullSpeed_; }
    /// The current or the last run; null before the first.
    [[nodiscard]] const Run* run() const { return run_ ? &*run_ : nullptr; }

signals:
    /// The phase has changed, or what was asked of the worker.
    void stateChanged();
    void runChanged();
    /// Before the first generation, so the last run is still the one before.
    void stoppedEarly();
    void engineChanged(const QString& description, const QString& note);
    void failed(const QString& message);

private:
    void readWorker();
    void retime();
    void announce(const OpenedEngine& opened);

    EngineCache engines_;
    DisposableJobQueue engineJobs_;
    std::unique_ptr<TrainingWorker> worker_;
    QTimer timer_;
    std::optional<Run> run_;
    Phase phase_ = Phase::Idle;
    bool pauseRequested_ = false;
    bool stopRequested_ = false;
    bool fullSpeed_ = false;
    /// From the least-squares mask there is little evolution to watch.
    bool startsFarOff_ = false;
};

} // namespace evofilter::ui
