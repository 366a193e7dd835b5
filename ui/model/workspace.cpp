// All that the window works on, and the rules that tie its parts together. It has no widgets.
#include "ui/model/workspace.h"

#include "core/channels/recipe.h"
#include "core/examples/examples.h"
#include "core/filter/bare_mask.h"
#include "core/image/metadata.h"
#include "core/import/open_filter.h"
#include "core/project/project_file.h"
#include "ui/support/shared_pixels.h"
#include "ui/support/text.h"

#include <QDir>

namespace evofilter::ui {
namespace {

FilterState stateIn(Phase phase) {
    if (phase == Phase::Evolving || phase == Phase::Scoring)
        return FilterState::Live;
    return phase == Phase::Paused ? FilterState::Paused : FilterState::Final;
}

/// Whether the source has the classifier's bands, or may have once it is conformed.
bool canRead(const Filter& classifier, const Image& source) {
    const int bands = classifier.channels->bands;
    if (source.channels() == bands || (source.channels() + 1 == bands && !source.alpha.empty()))
        return true;
    return source.multiband() ? !classifier.trainedOn.wavelengths.empty()
                              : bands == 1 || bands == 3;
}

Run runOf(FilterFile file, const QString& name) {
    Run run;
    run.name = name;
    run.filter = file.filter;
    run.settings = defaultsFor(modelOf(file.filter));
    run.opened = std::move(file);
    return run;
}

/// With the settings of the run that it comes from, but not its scores.
Run variantOf(const Run* origin, const Filter& filter, const QString& name) {
    if (origin == nullptr || modelOf(origin->filter) != modelOf(filter))
        return runOf({.filter = filter}, name);
    Run run = runOf({.filter = filter, .settings = origin->file().settings}, name);
    run.settings = origin->settings;
    return run;
}

/// What must change in the form for Continue to take the filter, as it would have taken `before`.
TypedSettings settingsToFollow(const Filter* before, const Filter& filter) {
    if (modelOf(filter) != ModelKind::Masks)
        return settingsNeededBy(filter);
    const MaskSize size = filter.masks.front().size;
    if (before != nullptr && before->masks.front().size == size)
        return {};
    return {{"size", std::to_string(size.width) + 'x' + std::to_string(size.height)}};
}

} // namespace

Settings onMachineOf(Settings settings, const Settings& machine) {
    const Method method = settings.engine.method;
    settings.engine = machine.engine;
    settings.engine.method = method;
    return settings;
}

Workspace::Workspace(EngineOpener opener, TypedSettings typed)
    : typed_(std::move(typed)), training_(opener, history_), benchmark_(std::move(opener)) {
    connect(&pair_, &PairModel::imageChanged, &training_, &RunController::stop);
    connect(&pair_, &PairModel::imageChanged, this, &Workspace::preview);
    connect(&runs(), &RunList::selectionChanged, this, [this] { snapshot_.reset(); });
    connect(&training_, &RunController::runChanged, this, &Workspace::shownFilterChanged);
    connect(this, &Workspace::shownFilterChanged, this, &Workspace::preview);
    connect(this, &Workspace::shownFilterChanged, this, &Workspace::followRunsScores);
    connect(&previewer_, &Previewer::scored, this, &Workspace::keepScores);
    connect(&previewer_, &Previewer::scored, this, &Workspace::showScores);

    connect(&pair_, &PairModel::stateChanged, this, &Workspace::changed);
    connect(&training_, &RunController::stateChanged, this, &Workspace::changed);
    connect(this, &Workspace::shownFilterChanged, this, &Workspace::changed);
    connect(&labelling_, &Labelling::changed, this, &Workspace::changed);
    connect(&benchmark_, &BenchmarkRunner::changed, this, &Workspace::changed);

    connect(&pair_, &PairModel::editStarted, this, &Workspace::actionStarted);
    connect(&history_, &History::started, this, &Workspace::actionStarted);
    connect(&saver_, &Saver::started, this, &Workspace::actionStarted);

    connect(&pair_, &PairModel::noticed, this, &Workspace::noticed);
    connect(&history_, &History::noticed, this, &Workspace::noticed);
    connect(&saver_, &Saver::saved, this, &Workspace::noticed);
    connect(&training_, &RunController::stoppedEarly, this,
            [this] { emit noticed(tr("Stopped while preparing, before there was a filter.")); });

    connect(&history_, &History::failed, this, &Workspace::failed);
    connect(&pair_, &PairModel::failed, this, &Workspace::failed);
    connect(&training_, &RunController::failed, this, &Workspace::failed);
    connect(&previewer_, &Previewer::failed, this, &Workspace::failed);
    connect(&saver_, &Saver::failed, this, &Workspace::failed);
}

void Workspace::openExample(const Example& example) {
    typedForExample_ = false;
    pair_.open(example);
}

Settings Workspace::defaultSettings() const {
    const Settings usual = withTyped({.start = Start::Mixed}, typed_);
    const Example* example = pair_.example();
    if (example == nullptr)
        return usual;
    return typedForExample_ ? withTyped(example->settings, typed_)
                            : onMachineOf(example->settings, usual);
}

std::vector<std::string> Workspace::keptFiles() const {
    QStringList paths{projectFile_};
    if (!projectFile_.isEmpty())
        for (const QFileInfo& pasted :
             QDir(pastedFolderOf(toPath(projectFile_))).entryInfoList(QDir::Files))
            paths << pasted.filePath();
    for (const PairEntry& entry : pair_.entries())
        paths << entry.loaded(Role::Source).path << entry.loaded(Role::Target).path
              << entry.weightName();
    std::vector<std::string> files;
    for (const QString& path : std::as_const(paths))
        if (!path.isEmpty())
            files.push_back(toPath(path));
    return files;
}

std::vector<ImagePair> Workspace::pairsOfRuns() {
    std::vector<ImagePair> all;
    for (const Run& run : runs().all())
        all.insert(all.end(), run.pairs.begin(), run.pairs.end());
    return all;
}

const Run* Workspace::runOnPair() const {
    const Run* run = training_.run();
    if (run == nullptr)
        return nullptr;
    const bool fits = run->opened ? !pair_.pairs().empty() && pair_.mismatch().isEmpty()
                                  : pair_.holds(run->pairs);
    return fits ? run : nullptr;
}

bool Workspace::classifiesPairs() const {
    const Run* run = training_.run();
    if (run == nullptr || modelOf(run->filter) != ModelKind::Labels)
        return false;
    bool known = false;
    for (const PairEntry& entry : pair_.entries()) {
        const Image& source = entry.pair().source;
        if (source.empty())
            continue;
        if (!canRead(run->filter, source))
            return false;
        // A run from a file no longer knows its images.
        known = known || (run->pairs.empty() && (run->opened || labelling_.planned())) ||
                std::ranges::any_of(run->pairs, [&](const ImagePair& own) {
                    return sharePixels(own.source, source);
                });
    }
    return known;
}

Image Workspace::outputSource() const {
    const Run* run = training_.run();
    if (run == nullptr)
        return {};
    return run->pairs.empty() || runOnPair() != nullptr || classifiesPairs()
               ? pair_.current().wholeSource()
               : run->pairs.front().source;
}

InputScale Workspace::inputScale() const {
    // A run that took its own sources as they are goes on doing so, whatever the form now says.
    const Run* run = runOnPair();
    return {.asIs = planned_.asIs || (run != nullptr && !run->opened && run->settings.asIs)};
}

const Filter* Workspace::shownFilter() const {
    if (snapshot_)
        return &snapshot_->filter;
    return training_.run() != nullptr ? &training_.run()->filter : nullptr;
}

ModelKind Workspace::shownModel() const {
    // The classes are of more use than a mask that was made for other images.
    if (shownFilter() == nullptr ||
        (labelling_.active() && runOnPair() == nullptr && !training_.run()->opened))
        return labelling_.active() ? ModelKind::Labels : plannedModel_;
    return modelOf(*shownFilter());
}

void Workspace::setPlannedModel(ModelKind model) {
    plannedModel_ = model;
    if (const bool labels = model == ModelKind::Labels; labels != labelling_.planned()) {
        labelling_.setPlanned(labels);
        preview();
    }
    emit changed();
}

void Workspace::setPlannedSettings(const Settings& settings) {
    labelling_.setUnlabelled(settings.unlabelled);
    const Settings before = std::exchange(planned_, settings);
    if (before.asIs != settings.asIs) {
        emit actionStarted();
        preview();
    }
    if (before != settings)
        emit plannedSettingsChanged();
}

void Workspace::planFor(const TypedSettings& settings) {
    if (settings.empty())
        return;
    auto exchange = [this, other = settings]() mutable {
        const TypedSettings wanted = other;
        const TypedSettings now = settingValues(planned_);
        for (auto& [name, value] : other)
            value = now.at(name);
        emit filterOpened(wanted);
    };
    exchange();
    history_.record({}, exchange);
}

void Workspace::showSnapshot(std::size_t index) {
    const Run* run = training_.run();
    auto wanted = run != nullptr && index < run->snapshots.size() ? run->snapshots[index] : nullptr;
    if (std::exchange(snapshot_, wanted) == wanted)
        return;
    emit scrubbed();
    emit shownFilterChanged();
}

void Workspace::editFilter(const Filter& filter, bool amends) {
    if (training_.phase() != Phase::Idle) {
        refuse(tr("Stop the run before you edit its filter."));
        return;
    }
    const Run* selected = training_.run();
    Run run = variantOf(selected, filter, tr("Edited"));
    run.edited = true;
    const TypedSettings settings = settingsToFollow(shownFilter(), filter);
    emit actionStarted();
    const auto edit = [&] {
        if (selected != nullptr && selected->edited)
            runs().replace(selected->id, std::move(run));
        else
            runs().add(std::move(run));
        planFor(settings);
    };
    history_.group(filter.program.empty() ? tr("editing the mask") : tr("editing the formula"),
                   edit, amends);
}

void Workspace::pickProgram(const FrontPoint& point) {
    if (const Run* run = training_.run()) {
        emit actionStarted();
        runs().pick(run->id, point);
        showSnapshot(run->snapshots.size());
    }
}

void Workspace::keepSnapshot() {
    if (const Run* run = training_.run(); run != nullptr && snapshot_)
        runs().add(variantOf(run, snapshot_->filter,
                             tr("%1 at %2").arg(run->name, formatCount(snapshot_->generation))));
}

bool Workspace::canTrain() const {
    return pair_.complete() && training_.phase() == Phase::Idle && !benchmark_.running();
}

void Workspace::train(const Settings& settings, const std::optional<Filter>& from, bool paused) {
    if (const QString mismatch = pair_.mismatch(); !mismatch.isEmpty()) {
        refuse(mismatch);
        return;
    }
    const auto painted = [](const PairEntry& entry) { return !entry.strokes().empty(); };
    if (settings.model != ModelKind::Labels && std::ranges::any_of(pair_.entries(), painted)) {
        refuse(tr("A target has labels painted on it. Choose the model 'labels', or clear the "
                  "strokes."));
        return;
    }
    emit actionStarted();
    // The losses of runs on other images say nothing about this one, unless the user asks for them.
    const auto elsewhere = [this](const Run& run) {
        return !run.opened && !std::ranges::equal(run.pairs, pair_.pairs(), shareImages);
    };
    if (!runs().all().empty() && elsewhere(runs().all().back()))
        for (const Run& run : runs().all())
            runs().setOverlaid(run.id, !elsewhere(run));
    training_.start(
        {pair_.pairs(), settings, from ? std::optional(onSource(*from)) : from, pair_.recipes()},
        paused);
}

void Workspace::openFilter(const QString& path) {
    history_.prepare(
        [file = toPath(path)](const std::stop_token&) {
            FilterFile loaded = loadAnyFilter(file);
            // Refuses a bad value here, before anything has changed.
            withTyped({}, aimOf(loaded.settings));
            return loaded;
        },
        [this, path](const FilterFile& file) {
            TypedSettings aim = aimOf(file.settings);
            std::erase_if(aim, [this](const auto& entry) { return typed_.contains(entry.first); });
            for (const auto& [name, value] : settingsNeededBy(file.filter))
                aim[name] = value;
            const QString name = QFileInfo(path).fileName();
            history_.group(tr("opening %1").arg(name), [&] {
                runs().add(runOf(file, name));
                planFor(aim);
            });
        });
}

void Workspace::refuse(const QString& reason) {
    emit actionStarted();
    emit failed(reason);
}

void Workspace::notify(const QString& message) {
    emit actionStarted();
    emit noticed(message);
}

Filter Workspace::onSource(const Filter& filter) const {
    const Image& source = pair_.image(Role::Source);
    return fittedTo(filter, source.empty() ? nominalRange(Depth::UInt8) : rangeOf(source));
}

void Workspace::preview() {
    // Other weights or regions do not change what a run's filter makes of the same images.
    const Run* run = training_.run();
    const bool classifies = classifiesPairs();
    labelling_.setPredicted(classifies ? run->filter.classes : std::vector<Label>());
    if (run == nullptr || !pair_.mismatch().isEmpty() ||
        (modelOf(run->filter) == ModelKind::Labels && !classifies) ||
        (runOnPair() == nullptr && !classifies &&
         (run->opened || !std::ranges::equal(run->pairs, pair_.pairs(), shareImages)))) {
        previewer_.forgetFilter();
        // Those that the previewer measured were for other pairs.
        showScores(run != nullptr && run->result && !snapshot_ ? run->scores() : std::nullopt);
        return;
    }
    FilterState state = training_.isLive(*run) ? stateIn(training_.phase()) : FilterState::Final;
    if (state != FilterState::Live &&
        (run->opened || run->picked || (run->result && !run->scores()) || snapshot_ ||
         (classifies && runOnPair() == nullptr)))
        state = FilterState::Paused;
    previewer_.setFilter(onSource(*shownFilter()), state, run->settings.loss, inputScale().asIs);
}

void Workspace::followRunsScores() {
    const Run* run = training_.run();
    const int before = std::exchange(scoredRun_, run != nullptr ? run->id : 0);
    // The previewer scores any other filter.
    if (run != nullptr && run->result && !snapshot_)
        showScores(run->scores());
    else if (run == nullptr || (run->id != before && (run->opened || !run->filter.classes.empty())))
        showScores(std::nullopt);
}

void Workspace::showScores(const std::optional<Scores>& scores) {
    scores_ = scores;
    emit scoresChanged();
}

void Workspace::keepScores(const std::optional<Scores>& scores) {
    if (const Run* run = runOnPair(); scores && run != nullptr && run->result && !snapshot_)
        runs().setScoresOfPick(run->id, *scores);
}

} // namespace evofilter::ui
