// The thread that owns a Trainer for one run, and publishes reports on it.
#include "ui/model/training_worker.h"

#include "core/base/threads.h"
#include "core/training/trainer.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {
namespace {

constexpr std::size_t leadersShown = 6;

void takeSnapshot(const Trainer& trainer, Run& run) {
    run.snapshots.push_back(std::make_shared<const Snapshot>(
        Snapshot{trainer.progress().generation, trainer.best(), trainer.population(leadersShown)}));
}

} // namespace

std::chrono::duration<double> pacedDuration(int generation) {
    constexpr int lastPaced = 3000;
    return std::chrono::duration<double>(generation > lastPaced ? 0 : 1.5 / (generation + 7));
}

TrainingWorker::TrainingWorker(RunRequest request, EngineCache& engines, Pace pace, bool paused)
    : engines_(engines),
      paused_(paused),
      paced_(pace.slows()),
      pace_(pace),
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

std::optional<Report> TrainingWorker::takeReport() {
    const std::scoped_lock lock(mutex_);
    reportWanted_ = true;
    return std::exchange(published_, std::nullopt);
}

void TrainingWorker::setPaused(bool paused) {
    const std::scoped_lock lock(mutex_);
    paused_ = paused;
    stepsAllowed_ = 0;
    flagChanged_.notify_all();
}

void TrainingWorker::step() {
    const std::scoped_lock lock(mutex_);
    ++stepsAllowed_;
    flagChanged_.notify_all();
}

void TrainingWorker::setPace(Pace pace) {
    const std::scoped_lock lock(mutex_);
    pace_ = pace;
    paced_ = pace.slows();
    flagChanged_.notify_all();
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
    takeSnapshot(trainer, run);
    publish(Phase::Evolving, trainer, run);
    state_.failure = failureOf([&] { evolve(trainer, run); });
    publish(Phase::Scoring, trainer, run);

    const Result& result = run.result.emplace(trainer.finish(abandon));
    run.filter = result.file.filter;
    run.progress = result.progress;
    run.population.front = result.front;
}

void TrainingWorker::evolve(Trainer& trainer, Run& run) {
    const std::stop_token stop = stop_.get_token();
    generationStart_ = Clock::now();
    while (trainer.step(stop)) {
        run.history.add(trainer.progress());
        if (snapshotDue(trainer.progress().generation, run.filter))
            takeSnapshot(trainer, run);
        if (reportWanted_ && !paused_)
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
        if (!flagChanged_.wait(lock, stop_.get_token(),
                               [this] { return !paused_ || stepsAllowed_ > 0; }))
            return;
        if (paused_) {
            --stepsAllowed_;
            return;
        }
    }
    publish(Phase::Evolving);
}

void TrainingWorker::keepPace(int generation) {
    std::unique_lock lock(mutex_);
    const Pace pace = pace_;
    if (pace.slows()) {
        const auto least = pace.limit > 0 ? std::chrono::duration<double>(1.0 / pace.limit)
                                          : pacedDuration(generation);
        flagChanged_.wait_until(lock, stop_.get_token(), generationStart_ + least,
                                [&] { return paused_ || pace_ != pace; });
    }
    generationStart_ = Clock::now();
}

void TrainingWorker::publish(Phase phase, const Trainer& trainer, Run& run) {
    run.filter = trainer.best();
    run.progress = trainer.progress();
    if (Population now = trainer.population(leadersShown);
        !now.leaders.empty() || !now.front.empty())
        run.population = std::move(now);
    publish(phase);
}

void TrainingWorker::publish(Phase phase) {
    state_.phase = phase;
    std::optional<Report> copy = state_;
    const std::scoped_lock lock(mutex_);
    reportWanted_ = false;
    published_.swap(copy);
}

} // namespace evofilter::ui
