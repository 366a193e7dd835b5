// Says in a sentence where the work stands, and what to do next.
#include "ui/panels/guidance.h"

#include "core/base/names.h"
#include "core/examples/examples.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"

namespace evofilter::ui {
namespace {

QString tr(const char* text) {
    return MessageBar::tr(text);
}

QString describeExample(const Example& example) {
    return toQt(example.title) + ". " + toQt(example.description);
}

QString describeEnding(const Result& result) {
    const QString generations = formatCount(result.progress.generation);
    switch (result.ending) {
    case Ending::Converged: return tr("Converged at generation %1.").arg(generations);
    case Ending::GenerationLimit:
        return tr("Reached the limit of %1 generations.").arg(generations);
    case Ending::TimeLimit: return tr("Reached the time limit at generation %1.").arg(generations);
    case Ending::Stopped: break;
    }
    return tr("Stopped at generation %1, with the best filter so far.").arg(generations);
}

QString whileTraining(const RunController& training, const Example* example, bool labels) {
    if (training.phase() == Phase::Scoring)
        return tr("Evolution has ended. Scoring the best filter on every pixel…");
    if (!training.steerable())
        return tr("Stopping…");
    if (training.pauseRequested()) {
        return training.phase() == Phase::Paused
                   ? tr("Paused. Resume, step, or export the best filter so far.")
                   : tr("Pausing after this generation…");
    }
    if (training.phase() == Phase::Preparing)
        return labels ? tr("Preparing: deriving the channels, and fitting them to the labels…")
                      : tr("Preparing: choosing what is set to auto, and fitting the least-squares "
                           "mask…");
    const Run* run = training.run();
    return example != nullptr && (run == nullptr || run->settings.model == example->settings.model)
               ? describeExample(*example)
               : tr("Evolving. Stop whenever you like: the best filter so far is kept.");
}

QString whileIncomplete(const PairModel& pair) {
    const PairEntry& current = pair.current();
    if (pair.loading())
        return tr("Loading…");
    if (current.has(Role::Source) != current.has(Role::Target))
        return current.has(Role::Source)
                   ? tr("Now load the target: the same picture as you want it to look. Or click "
                        "Labels, and paint classes on the source.")
                   : tr("Now load the source: the same picture before the filter.");
    if (pair.entries().size() > 1)
        return pair.complete()
                   ? tr("Load the new pair's source and target. One filter is trained on all the "
                        "pairs.")
                   : tr("A pair in the list lacks an image. Select it, and complete or remove it.");
    return tr("Load a source and a target, or pick one of the Examples. "
              "Train then evolves the filter that turns one into the other.");
}

/// Empty if all the pairs line up.
QString describeMisalignment(const PairModel& pair) {
    const auto& entries = pair.entries();
    const auto count = std::ranges::count_if(entries, &PairEntry::misaligned);
    if (count == 0)
        return {};
    const PairEntry& named = pair.current().misaligned()
                                 ? pair.current()
                                 : *std::ranges::find_if(entries, &PairEntry::misaligned);
    return count == 1 ? named.misalignment()
                      : tr("%1 pairs do not line up. ").arg(count) + named.misalignment();
}

QString whenReady(Workspace& workspace) {
    const PairModel& pair = workspace.pair();
    const Run* run = workspace.runOnPair();
    if (run != nullptr && run->edited)
        return tr("This is your edited %1. Click Continue to train on from it.")
            .arg(toQt(nameOf(modelOf(run->filter))));
    if (run != nullptr && run->picked)
        return tr(
            "You picked this program from the front. Export, Apply and Continue now take it.");
    if (run != nullptr && run->opened)
        return tr("This is the opened filter on your images. Click Continue to train on from it.");
    if (run != nullptr && run->result)
        return describeEnding(*run->result) +
               (run->warnings().empty()
                    ? tr(" Export the filter, or save the output.")
                    : tr(" Read the note under Scores before you export the filter."));
    QString ready = pair.example() != nullptr
                        ? describeExample(*pair.example()) + tr(" Click Train.")
                        : tr("Ready. Click Train.");
    if (run == nullptr && workspace.training().run() != nullptr)
        ready += tr(" Until then, the filter is that of the last pair.");
    return ready;
}

/// Nothing where labels make no difference.
std::optional<Guidance> whileLabelling(Workspace& workspace) {
    const PairModel& pair = workspace.pair();
    const Labelling& labelling = workspace.labelling();
    if (!labelling.active() || (pair.loading() && !pair.painting()) || !pair.mismatch().isEmpty())
        return std::nullopt;
    if (!labelling.problem().isEmpty())
        return Guidance{labelling.problem(), true};
    if (!pair.current().has(Role::Source))
        return Guidance{tr("Load a source. Then paint a few strokes of each class on it, or load a "
                           "map of labels as the target.")};
    if (!pair.current().has(Role::Target) || labelling.labelledClasses() < 2)
        return Guidance{tr("Paint a few strokes of each class, or load a map of labels as the "
                           "target. Keys 1 to 9 choose the class, and N adds one.")};
    if (std::ranges::any_of(pair.entries(), [](const PairEntry& entry) {
            return !entry.complete() && !entry.empty();
        }))
        return std::nullopt;
    const Run* run = workspace.runOnPair();
    if (!workspace.classifiesPairs())
        return Guidance{pair.example() != nullptr || run != nullptr
                            ? whenReady(workspace)
                            : tr("Click Train once each class has some labels.")};
    if (run == nullptr)
        return Guidance{tr("The labels have changed since this prediction. Click Train to learn "
                           "from them.")};
    if (!run->result)
        return std::nullopt;
    return Guidance{describeEnding(*run->result) +
                    tr(" Where the prediction is wrong, paint over it with the Brush, and train "
                       "again.")};
}

} // namespace

Guidance guidanceFor(Workspace& workspace) {
    const PairModel& pair = workspace.pair();
    const RunController& training = workspace.training();
    if (const Snapshot* shown = workspace.shownSnapshot())
        return {tr("This is generation %1. Export and Continue take the run's best filter, unless "
                   "you Keep this one.")
                    .arg(formatCount(shown->generation))};
    if (training.phase() != Phase::Idle)
        return {whileTraining(training, pair.example(), workspace.labelling().planned())};
    if (const std::optional<Guidance> guidance = whileLabelling(workspace))
        return *guidance;
    if (!pair.complete() || pair.current().empty())
        return {whileIncomplete(pair)};
    const QString mismatch = pair.mismatch();
    // A label map does not look like its source, so a shift between them means nothing.
    const QString misalignment =
        workspace.labelling().planned() ? QString() : describeMisalignment(pair);
    if (mismatch.isEmpty() && misalignment.isEmpty())
        return {whenReady(workspace)};
    const Run* run = workspace.runOnPair();
    const QString lead = run != nullptr && run->result ? describeEnding(*run->result) : mismatch;
    return {.text = (lead + ' ' + misalignment).trimmed(),
            .problem = !mismatch.isEmpty(),
            .offersAlign = !misalignment.isEmpty()};
}

} // namespace evofilter::ui
