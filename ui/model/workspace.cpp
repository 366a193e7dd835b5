// All that the window works on, and the rules that tie its parts together. It has no widgets.
#include "ui/model/workspace.h"

#include "core/examples/examples.h"
#include "ui/support/text.h"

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

    connect(&pair_, &PairModel::editStarted, this, &Workspace::actionStarted);
    connect(&saver_, &Saver::started, this, &Workspace::actionStarted);

    connect(&pair_, &PairModel::noticed, this, &Workspace::noticed);
    connect(&saver_, &Saver::saved, this, &Workspace::noticed);
    connect(&training_, &RunController::stoppedEarly, this,
            [this] { emit noticed(tr("Stopped while preparing, before there was a mask.")); });

    connect(&filterLoads_, &JobQueue::failed, this, &Workspace::changed);
    connect(&filterLoads_, &JobQueue::failed, this, &Workspace::failed);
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
    if (run == nullptr)
        return nullptr;
    const bool fits = run->opened ? !pair_.pairs().empty() && pair_.mismatch().isEmpty()
                                  : pair_.holds(run->pairs);
    return fits ? run : nullptr;
}

Image Workspace::outputSource() const {
    const Run* run = training_.run();
    if (run == nullptr)
        return {};
    return run->opened || runOnPair() != nullptr ? pair_.image(Role::Source)
                                                 : run->pairs.front().source;
}

void Workspace::train(const Settings& settings, const std::optional<Filter>& from) {
    if (const QString mismatch = pair_.mismatch(); !mismatch.isEmpty()) {
        refuse(mismatch);
        return;
    }
    emit actionStarted();
    training_.start({pair_.pairs(), settings, from});
}

void Workspace::openFilter(const QString& path) {
    filterLoads_.add(
        [file = toPath(path)](const std::stop_token&) {
            FilterFile loaded = loadFilterFile(file);
            // Refuses a bad value here, before anything has changed.
            withTyped({}, aimOf(loaded.settings));
            return loaded;
        },
        [this](const FilterFile& file) {
            training_.adopt(file);
            TypedSettings aim = aimOf(file.settings);
            std::erase_if(aim, [this](const auto& entry) { return typed_.contains(entry.first); });
            emit filterOpened(aim);
        });
    emit actionStarted();
    emit changed();
}

void Workspace::refuse(const QString& reason) {
    emit actionStarted();
    emit failed(reason);
}

void Workspace::preview() {
    if (const Run* run = runOnPair())
        previewer_.setFilter(run->filter, run->opened ? Stage::Paused : stageIn(training_.phase()),
                             run->settings.loss);
}

} // namespace evofilter::ui
