// The GUI thread's side of training: starts and steers the worker, and reads it on a timer.
#pragma once

#include "ui/model/run_list.h"
#include "ui/model/training_worker.h"
#include "ui/support/job_queue.h"

#include <QTimer>

#include <memory>

namespace evofilter::ui {

class RunController : public QObject {
    Q_OBJECT

public:
    RunController(EngineOpener opener, History& history);

    /// Opens the engine ahead of a run, so that the window can name it and Train starts at once.
    void prepareEngine(const Settings& settings);

    /// The run joins the list once it has something to show. If it starts `paused`, that is its
    /// first generation.
    void start(RunRequest request, bool paused = false);
    void setPaused(bool paused);
    /// Pauses, or has a paused run do one more generation.
    void step();
    void stop();
    void setFullSpeed(bool fullSpeed);
    /// In generations a second, unless at full speed. With 0, only a random start is slowed.
    void setPaceLimit(int limit);

    [[nodiscard]] Phase phase() const { return phase_; }
    /// Whether there is evolution to pause or stop.
    [[nodiscard]] bool steerable() const;
    [[nodiscard]] bool pauseRequested() const { return pauseRequested_; }
    [[nodiscard]] bool paced() const { return pace().forViewing; }
    [[nodiscard]] Pace pace() const;
    [[nodiscard]] RunList& runs() { return runs_; }
    /// The selected run; null if there are none.
    [[nodiscard]] const Run* run() const { return runs_.selected(); }
    /// Whether it is the one that is being trained.
    [[nodiscard]] bool isLive(const Run& run) const { return run.id == liveId_; }

signals:
    /// The phase has changed, or what was asked of the worker.
    void stateChanged();
    void started();
    /// Another run is selected, or the selected one has got further. run() may be null.
    void runChanged();
    /// Before the first generation, so there is no new run.
    void stoppedEarly();
    void engineChanged(const QString& description, const QString& note);
    void failed(const QString& message);

private:
    void readWorker();
    void list(Run run);
    void repace();
    void retime();
    void announce(const OpenedEngine& opened);

    History& history_;
    EngineCache engines_;
    DisposableJobQueue engineJobs_;
    std::unique_ptr<TrainingWorker> worker_;
    QTimer timer_;
    RunList runs_{history_};
    /// 0 unless the worker's run is in the list.
    int liveId_ = 0;
    /// The list was cleared under the worker's run.
    bool unwanted_ = false;
    int paceLimit_ = 0;
    Phase phase_ = Phase::Idle;
    bool pauseRequested_ = false;
    bool stopRequested_ = false;
    bool fullSpeed_ = false;
    /// From the least-squares mask there is little evolution to watch.
    bool startsFarOff_ = false;
};

} // namespace evofilter::ui
