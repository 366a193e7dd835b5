// The thread that owns a Trainer for one run, and publishes snapshots of it.
#include "ui/model/training_worker.h"

#include "core/base/threads.h"
#include "core/training/trainer.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {

std::chrono::duration<double> pacedDuration(int generation) {
    constexpr int lastPaced = 3000;
    return std::chrono::duration<double>(generation > lastPaced ? 0 : 1.5 / (generation + 7));
}

TrainingWorker::TrainingWorker(RunRequest request, EngineCache& engines, bool paced)
    : engines_(engines),
      paced_(paced),
      thread_([this, request = std::move(request)](const std::stop_token& abandon) {
          const QString failure = failureOf([&] { train(request, abandon); });
          if (state_.failure.isEmpty())
              state_.failure = failure;
          if (!state_.failure.isEmpty())
              engines_.forget();
          publish(Phase::Idle);
      }) {}

TrainingWorker::~TrainingWorker() {
    thread_.request_stop();
    stop();
}

std::optional<Snapshot> TrainingWorker::takeSnapshot() {
    const std::scoped_lock lock(mutex_);
    snapshotWanted_ = true;
    return std::exchange(published_, std::nullopt);
}

void TrainingWorker::train(const RunRequest& request, const std::stop_token& abandon) {
    const Settings& settings = request.settings;
    state_.engine = engines_.open(settings.engine);
    const ThreadLimit limit(settings.engine.threads);
    publish(Phase::Preparing);
    Trainer trainer(request.pairs, settings, *state_.engine.engine, stop_.get_token(),
                    request.from);

    Run& run = state_.run.emplace(Run{request});
    run.choices = trainer.notes();
    publish(Phase::Evolving, trainer, run);
    state_.failure = failureOf([&] { evolve(trainer, run); });
    publish(Phase::Scoring, trainer, run);

    const Result& result = run.result.emplace(trainer.finish(abandon));
    run.filter = result.file.filter;
    run.progress = result.progress;
}

void TrainingWorker::evolve(Trainer& trainer, Run& run) {
    const std::stop_token stop = stop_.get_token();
    generationStart_ = Clock::now();
    while (trainer.step(stop)) {
        run.history.add(trainer.progress());
        if (snapshotWanted_)
            publish(Phase::Evolving, trainer, run);
        if (paced_)
            keepPace(trainer.progress().generation);
        if (paused_)
            waitWhilePaused(trainer, run);
    }
}

void TrainingWorker::waitWhilePaused(const Trainer& trainer, Run& run) {
    publish(Phase::Paused, trainer, run);
    {
        std::unique_lock lock(mutex_);
        if (!flagChanged_.wait(lock, stop_.get_token(), [this] { return !paused_; }))
            return;
    }
    publish(Phase::Evolving);
}

void TrainingWorker::keepPace(int generation) {
    std::unique_lock lock(mutex_);
    flagChanged_.wait_until(lock, stop_.get_token(), generationStart_ + pacedDuration(generation),
                            [this] { return paused_ || !paced_; });
    generationStart_ = Clock::now();
}

void TrainingWorker::publish(Phase phase, const Trainer& trainer, Run& run) {
    run.filter = trainer.best();
    run.progress = trainer.progress();
    publish(phase);
}

void TrainingWorker::publish(Phase phase) {
    state_.phase = phase;
    std::optional<Snapshot> copy = state_;
    const std::scoped_lock lock(mutex_);
    snapshotWanted_ = false;
    published_.swap(copy);
}

void TrainingWorker::set(std::atomic<bool>& flag, bool value) {
    const std::scoped_lock lock(mutex_);
    flag = value;
    flagChanged_.notify_all();
}

} // namespace evofilter::ui
