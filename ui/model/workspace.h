// All that the window works on, and the rules that tie its parts together. It has no widgets.
#pragma once

#include "core/settings/typed_settings.h"
#include "ui/model/benchmark_runner.h"
#include "ui/model/pair_model.h"
#include "ui/model/previewer.h"
#include "ui/model/run_controller.h"
#include "ui/model/saver.h"

namespace evofilter::ui {

/// With the engine, the GPU and the threads of `machine`, which suit any images.
Settings onMachineOf(Settings settings, const Settings& machine);

class Workspace : public QObject {
    Q_OBJECT

public:
    /// `typed` comes from the command line, and takes the place of the defaults.
    Workspace(EngineOpener opener, TypedSettings typed);

    [[nodiscard]] History& history() { return history_; }
    [[nodiscard]] PairModel& pair() { return pair_; }
    [[nodiscard]] Labelling& labelling() { return labelling_; }
    [[nodiscard]] RunController& training() { return training_; }
    [[nodiscard]] RunList& runs() { return training_.runs(); }
    [[nodiscard]] BenchmarkRunner& benchmark() { return benchmark_; }
    [[nodiscard]] Previewer& previewer() { return previewer_; }
    [[nodiscard]] Saver& saver() { return saver_; }

    /// Empty for an untitled project. No save may replace it, or the images pasted into it.
    [[nodiscard]] const QString& projectFile() const { return projectFile_; }
    void setProjectFile(const QString& path) { projectFile_ = path; }

    /// From now on the command line's settings, which were meant for other images, reach no
    /// example.
    void openExample(const Example& example);
    /// The settings that suit the current pair, until the user changes them.
    [[nodiscard]] Settings defaultSettings() const;
    /// The selected run, if it was on the current pairs. An opened filter is on any that are ready.
    [[nodiscard]] const Run* runOnPair() const;
    /// Whether that run is a classifier that can be shown on the current sources. It outlasts
    /// changes to their labels, so that they can be corrected in view of its prediction.
    [[nodiscard]] bool classifiesPairs() const;
    /// What the selected run's output is made from; empty if there is none.
    [[nodiscard]] Image outputSource() const;
    /// How that run's filter takes the current sources.
    [[nodiscard]] InputScale inputScale() const;

    /// The selected run's filter at the slider's generation; null if there is no run.
    [[nodiscard]] const Filter* shownFilter() const;
    /// That filter's; or, if there is none, that of the next run.
    [[nodiscard]] ModelKind shownModel() const;
    void setPlannedModel(evofilter::ModelKind model);
    /// The form's last settings that were allowed.
    [[nodiscard]] const Settings& plannedSettings() const { return planned_; }
    void setPlannedSettings(const evofilter::Settings& settings);
    /// Those of the shown filter, once they are known.
    [[nodiscard]] const std::optional<Scores>& shownScores() const { return scores_; }
    /// Null while the slider is at the end, where the run's own filter is shown.
    [[nodiscard]] const Snapshot* shownSnapshot() const { return snapshot_.get(); }
    /// Takes an index into the selected run's snapshots. Any beyond them is the end.
    void showSnapshot(std::size_t index);
    /// Shows it as a run of its own, which further edits change. Refused while training. If it
    /// `amends` the last edit, the two are undone as one.
    void editFilter(const Filter& filter, bool amends = false);
    /// Makes it the selected run's filter, and moves the slider to the end.
    void pickProgram(const evofilter::FrontPoint& point);
    /// Makes a run of the snapshot that is shown, to be exported or continued.
    void keepSnapshot();

    /// Whether the pairs are complete and nothing else is under way.
    [[nodiscard]] bool canTrain() const;
    /// Starts a run on the current pairs, or says why it cannot.
    void train(const Settings& settings, const std::optional<Filter>& from = {},
               bool paused = false);
    /// Adds it to the runs, to be shown, exported or continued.
    void openFilter(const QString& path);
    /// Turns down what the user has just asked for.
    void refuse(const QString& reason);
    /// Confirms it.
    void notify(const QString& message);

signals:
    /// The pair, the run, its phase, the shown model or the benchmark.
    void changed();
    /// The slider has moved, or the selected run has changed or gone.
    void shownFilterChanged();
    /// The slider has moved.
    void scrubbed();
    void scoresChanged();
    void plannedSettingsChanged();
    /// The user has set something going, so earlier messages are out of date.
    void actionStarted();
    /// With the settings that a run from that filter should keep.
    void filterOpened(const evofilter::TypedSettings& aim);
    void noticed(const QString& message);
    void failed(const QString& message);

private:
    [[nodiscard]] std::vector<ImagePair> pairsOfRuns();
    /// Gives a bare mask the range of the source.
    [[nodiscard]] Filter onSource(const Filter& filter) const;
    [[nodiscard]] std::vector<std::string> keptFiles() const;
    /// Puts them into the form, as part of the step that the history is gathering.
    void planFor(const TypedSettings& settings);
    void preview();
    void followRunsScores();
    void showScores(const std::optional<Scores>& scores);
    void keepScores(const std::optional<Scores>& scores);

    TypedSettings typed_;
    bool typedForExample_ = true;
    QString projectFile_;
    ModelKind plannedModel_ = ModelKind::Masks;
    Settings planned_;
    std::optional<Scores> scores_;
    int scoredRun_ = 0;
    History history_;
    PairModel pair_{history_, [this] { return pairsOfRuns(); }};
    Labelling labelling_{pair_, history_};
    RunController training_;
    std::shared_ptr<const Snapshot> snapshot_;
    BenchmarkRunner benchmark_;
    Previewer previewer_{pair_, labelling_};
    Saver saver_{[this] { return keptFiles(); }};
};

} // namespace evofilter::ui
