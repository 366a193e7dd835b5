// The GUI thread's side of training: starts and steers the worker, and reads it on a timer.
#include "ui/model/run_controller.h"

#include "ui/support/text.h"

namespace evofilter::ui {

RunController::RunController(EngineOpener opener) : engines_(std::move(opener)) {
    connect(&timer_, &QTimer::timeout, this, &RunController::readWorker);
    connect(&engineJobs_, &JobQueue::failed, this,
            [this](const QString& why) { emit engineChanged(tr("No engine"), why); });
}

void RunController::prepareEngine(const Settings& settings) {
    if (worker_)
        return;
    engineJobs_.cancel();
    engineJobs_.add(
        [this, settings](const std::stop_token&) { return engines_.open(settings.engine); },
        [this](const OpenedEngine& opened) { announce(opened); });
}

void RunController::start(RunRequest request) {
    if (worker_)
        return;
    startsFarOff_ = request.settings.start != Start::LeastSquares && !request.from;
    worker_ = std::make_unique<TrainingWorker>(std::move(request), engines_, paced());
    phase_ = Phase::Preparing;
    retime();
    emit stateChanged();
}

void RunController::adopt(const FilterFile& file) {
    if (worker_)
        return;
    Run& run = run_.emplace();
    run.filter = file.filter;
    run.opened = file;
    emit runChanged();
}

void RunController::setPaused(bool paused) {
    if (!steerable())
        return;
    pauseRequested_ = paused;
    worker_->setPaused(paused);
    emit stateChanged();
}

void RunController::stop() {
    if (!steerable())
        return;
    stopRequested_ = true;
    worker_->stop();
    retime();
    emit stateChanged();
}

void RunController::setFullSpeed(bool fullSpeed) {
    fullSpeed_ = fullSpeed;
    if (!worker_)
        return;
    worker_->setPaced(paced());
    retime();
}

bool RunController::steerable() const {
    return worker_ && !stopRequested_ && phase_ != Phase::Scoring;
}

void RunController::readWorker() {
    std::optional<Snapshot> snapshot = worker_->takeSnapshot();
    if (!snapshot)
        return;
    const Phase before = std::exchange(phase_, snapshot->phase);
    if (phase_ == Phase::Idle) {
        timer_.stop();
        worker_.reset();
        pauseRequested_ = stopRequested_ = false;
    }
    if (before == Phase::Preparing && snapshot->engine.engine)
        announce(snapshot->engine);

    // A run that fails before it has learned anything does not take the place of one that has.
    std::optional<Run>& run = snapshot->run;
    const bool began = run.has_value();
    if (run && (run->progress.generation > 0 || (run->result && snapshot->failure.isEmpty()))) {
        run_ = std::move(run);
        emit runChanged();
    }
    if (phase_ != before)
        emit stateChanged();
    if (phase_ == Phase::Idle && !snapshot->failure.isEmpty())
        emit failed(snapshot->failure);
    else if (phase_ == Phase::Idle && !began)
        emit stoppedEarly();
}

void RunController::retime() {
    using namespace std::chrono_literals;
    // At full speed the window draws less often, since it shares the CPU with the engine.
    const auto frame = paced() ? 33ms : 80ms;
    timer_.start(stopRequested_ ? 5ms : frame);
}

void RunController::announce(const OpenedEngine& opened) {
    emit engineChanged(toQt(opened.engine->description()), toQt(opened.note));
}

} // namespace evofilter::ui
