// Says in a sentence where the work stands, and what to do next.
#include "ui/panels/guidance.h"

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
    return tr("Stopped at generation %1, with the best mask so far.").arg(generations);
}

QString whileTraining(const RunController& training, const Example* example) {
    if (training.phase() == Phase::Scoring)
        return tr("Evolution has ended. Scoring the best mask on every pixel…");
    if (!training.steerable())
        return tr("Stopping…");
    if (training.pauseRequested()) {
        return training.phase() == Phase::Paused
                   ? tr("Paused. Resume, or export the best mask so far.")
                   : tr("Pausing after this generation…");
    }
    if (example != nullptr)
        return describeExample(*example);
    return training.phase() == Phase::Preparing
               ? tr("Preparing the images and the engine…")
               : tr("Evolving. Stop whenever you like: the best mask so far is kept.");
}

QString whileIncomplete(const PairModel& pair) {
    if (pair.loading())
        return tr("Loading…");
    if (!pair.image(Role::Source).empty())
        return tr("Now load the target: the same picture as you want it to look.");
    if (!pair.image(Role::Target).empty())
        return tr("Now load the source: the same picture before the filter.");
    return tr("Load a source and a target, or pick one of the Examples. "
              "Train then evolves the filter that turns one into the other.");
}

} // namespace

Guidance guidanceFor(Workspace& workspace) {
    const PairModel& pair = workspace.pair();
    const RunController& training = workspace.training();
    if (training.phase() != Phase::Idle)
        return {whileTraining(training, pair.example())};
    if (!pair.complete())
        return {whileIncomplete(pair)};
    if (const QString mismatch = pair.mismatch(); !mismatch.isEmpty())
        return {.text = mismatch, .problem = true};

    const Run* run = workspace.runOnPair();
    if (run != nullptr && run->result)
        return {describeEnding(*run->result) + tr(" Export the filter, or save the output.")};
    QString ready = pair.example() != nullptr
                        ? describeExample(*pair.example()) + tr(" Click Train.")
                        : tr("Ready. Click Train.");
    if (run == nullptr && training.run() != nullptr)
        ready += tr(" Until then, the mask is that of the last pair.");
    return {ready};
}

} // namespace evofilter::ui
