// The GUI thread's side of training: starts and steers the worker, and reads it on a timer.
#include "ui/model/run_controller.h"

#include "ui/support/text.h"

namespace evofilter::ui {

RunController::RunController(EngineOpener opener, History& history)
    : history_(history), engines_(std::move(opener)) {
    connect(&timer_, &QTimer::timeout, this, &RunController::readWorker);
    connect(&runs_, &RunList::selectedRunChanged, this, &RunController::runChanged);
    connect(&runs_, &RunList::cleared, this, [this] {
        unwanted_ = true;
        stop();
    });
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

void RunController::start(RunRequest request, bool paused) {
    if (worker_)
        return;
    startsFarOff_ = request.settings.start != Start::LeastSquares && !request.from;
    worker_ = std::make_unique<TrainingWorker>(std::move(request), engines_, pace(), paused);
    pauseRequested_ = paused;
    unwanted_ = false;
    phase_ = Phase::Preparing;
    // Listing the run would discard whatever had been undone since.
    history_.lock();
    retime();
    emit started();
    emit stateChanged();
}

void RunController::setPaused(bool paused) {
    if (!steerable())
        return;
    pauseRequested_ = paused;
    worker_->setPaused(paused);
    retime();
    emit stateChanged();
}

void RunController::step() {
    if (steerable() && pauseRequested_)
        worker_->step();
    else
        setPaused(true);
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
    repace();
}

void RunController::setPaceLimit(int limit) {
    paceLimit_ = limit;
    repace();
}

Pace RunController::pace() const {
    if (fullSpeed_)
        return {};
    return {.forViewing = startsFarOff_ && paceLimit_ == 0, .limit = paceLimit_};
}

void RunController::repace() {
    if (!worker_)
        return;
    worker_->setPace(pace());
    retime();
    emit stateChanged();
}

bool RunController::steerable() const {
    return worker_ && !stopRequested_ && phase_ != Phase::Scoring;
}

void RunController::readWorker() {
    std::optional<Report> report = worker_->takeReport();
    if (!report)
        return;
    const Phase before = std::exchange(phase_, report->phase);
    if (phase_ == Phase::Idle) {
        timer_.stop();
        worker_.reset();
        pauseRequested_ = stopRequested_ = false;
    }
    if (before == Phase::Preparing && report->engine.engine)
        announce(report->engine);

    // A run that fails before it has learned anything is not listed.
    std::optional<Run>& run = report->run;
    const bool began = run.has_value();
    if (run && (run->progress.generation > 0 || (run->result && report->failure.isEmpty())))
        list(std::move(*run));
    if (phase_ == Phase::Idle) {
        liveId_ = 0;
        history_.unlock();
    }
    if (phase_ != before)
        emit stateChanged();
    if (phase_ == Phase::Idle && !report->failure.isEmpty())
        emit failed(report->failure);
    else if (phase_ == Phase::Idle && !began && !unwanted_)
        emit stoppedEarly();
}

void RunController::list(Run run) {
    if (liveId_ != 0) {
        runs_.update(liveId_, std::move(run));
    } else if (!unwanted_) {
        liveId_ = runs_.nextId();
        runs_.add(std::move(run));
        // Undone now, the run would come back without its result.
        history_.lock();
    }
}

void RunController::retime() {
    using namespace std::chrono_literals;
    // At full speed the window draws less often, since it shares the CPU with the engine.
    const auto frame = pace().slows() || pauseRequested_ ? 33ms : 80ms;
    timer_.start(stopRequested_ ? 5ms : frame);
}

void RunController::announce(const OpenedEngine& opened) {
    emit engineChanged(toQt(opened.engine->description()), toQt(opened.note));
}

} // namespace evofilter::ui
