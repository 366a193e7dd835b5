// All that the window works on, and the rules that tie its parts together. It has no widgets.
#include "ui/model/workspace.h"

#include "core/examples/examples.h"

namespace evofilter::ui {
namespace {

Stage stageIn(Phase phase) {
    if (phase == Phase::Evolving || phase == Phase::Scoring)
        return Stage::Live;
    return phase == Phase::Paused ? Stage::Paused : Stage::Final;
}

} // namespace

Workspace::Workspace(EngineOpener opener, TypedSettings typed)
    : typed_(std::move(typed)), training_(opener), benchmark_(std::move(opener)) {
    connect(&pair_, &PairModel::imageChanged, &training_, &RunController::stop);
    connect(&pair_, &PairModel::imageChanged, this, &Workspace::preview);
    connect(&training_, &RunController::runChanged, this, &Workspace::preview);

    connect(&pair_, &PairModel::stateChanged, this, &Workspace::changed);
    connect(&training_, &RunController::stateChanged, this, &Workspace::changed);
    connect(&training_, &RunController::runChanged, this, &Workspace::changed);
    connect(&benchmark_, &BenchmarkRunner::changed, this, &Workspace::changed);

    connect(&pair_, &PairModel::loadStarted, this, &Workspace::actionStarted);
    connect(&saver_, &Saver::started, this, &Workspace::actionStarted);

    connect(&pair_, &PairModel::failed, this, &Workspace::failed);
    connect(&training_, &RunController::failed, this, &Workspace::failed);
    connect(&previewer_, &Previewer::failed, this, &Workspace::failed);
    connect(&saver_, &Saver::failed, this, &Workspace::failed);
}

Settings Workspace::defaultSettings() const {
    const Example* example = pair_.example();
    return withTyped(example != nullptr ? example->settings : Settings{.start = Start::Mixed},
                     typed_);
}

const Run* Workspace::runOnPair() const {
    const Run* run = training_.run();
    return run != nullptr && pair_.holds(run->pair) ? run : nullptr;
}

void Workspace::train(const Settings& settings) {
    if (const QString mismatch = pair_.mismatch(); !mismatch.isEmpty()) {
        refuse(mismatch);
        return;
    }
    emit actionStarted();
    training_.start(pair_.pair(), settings);
}

void Workspace::refuse(const QString& reason) {
    emit actionStarted();
    emit failed(reason);
}

void Workspace::preview() {
    if (const Run* run = runOnPair())
        previewer_.setFilter(run->filter, stageIn(training_.phase()));
}

} // namespace evofilter::ui
