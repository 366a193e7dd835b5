// Between the window's pairs and runs and those of a project.
#include "ui/project/conversion.h"

#include "ui/support/text.h"

#include <QFileInfo>

namespace evofilter::ui {
namespace {

ProjectImage toProject(const ImageRecipe& image) {
    return {.file = image.path.isEmpty()
                        ? ""
                        : toPath(QFileInfo(image.path).absoluteFilePath()).string(),
            .example = image.example.toStdString(),
            .pixels = image.pixels};
}

ImageRecipe toRecipe(const ProjectImage& image) {
    return {.path = toQt(image.file), .example = toQt(image.example), .pixels = image.pixels};
}

} // namespace

ProjectPair toProject(const PairRecipe& recipe) {
    return {.source = toProject(recipe.source),
            .target = toProject(recipe.target),
            .weights = toProject(ImageRecipe{.path = recipe.weights}),
            .regions = recipe.regions,
            .alignment = recipe.alignment,
            .strokes = recipe.strokes};
}

PairRecipe toRecipe(const ProjectPair& pair) {
    return {.source = toRecipe(pair.source),
            .target = toRecipe(pair.target),
            .weights = toQt(pair.weights.file),
            .regions = pair.regions,
            .alignment = pair.alignment,
            .strokes = pair.strokes,
            .firstPagesOnly = pair.firstPagesOnly};
}

ProjectRun toProject(const Run& run, bool onPairs) {
    if (run.picked) {
        Run unpicked = run;
        unpicked.pick({});
        ProjectRun saved = toProject(unpicked, onPairs);
        saved.picked = ProjectPick{run.file(), run.picked->point.loss};
        return saved;
    }
    ProjectRun saved{.name = run.name.toStdString(),
                     .overlaid = run.overlaid,
                     .onPairs = onPairs,
                     .settings = run.settings,
                     .from = run.from,
                     .result = run.result ? *run.result
                                          : Result{.file = run.file(),
                                                   .progress = run.progress,
                                                   .totalSeconds = run.progress.seconds,
                                                   .notes = run.choices},
                     .choices = run.choices.size(),
                     .curve = run.history.points(),
                     .population = run.population};
    if (run.opened)
        saved.kind = run.edited ? RunKind::Edited : RunKind::Opened;
    for (const auto& snapshot : run.snapshots)
        saved.snapshots.push_back({snapshot->generation, snapshot->filter.masks,
                                   snapshot->population.diversity, snapshot->filter.program,
                                   snapshot->population.front});
    return saved;
}

Run toRun(const ProjectRun& saved, const std::vector<ImagePair>& pairs) {
    Run run;
    run.name = toQt(saved.name);
    run.overlaid = saved.overlaid;
    run.settings = saved.settings;
    run.filter = saved.result.file.filter;
    if (saved.kind != RunKind::Trained) {
        run.opened = saved.result.file;
        run.edited = saved.kind == RunKind::Edited;
        return run;
    }
    if (saved.onPairs)
        run.pairs = pairs;
    run.from = saved.from;
    run.result = saved.result;
    run.progress = saved.result.progress;
    run.population = saved.population;
    run.choices = saved.result.notes;
    run.choices.resize(saved.choices);
    for (const Progress& point : saved.curve)
        run.history.add(point);
    for (const auto& [generation, masks, diversity, program, front] : saved.snapshots) {
        Snapshot snapshot{generation, run.filter, {.diversity = diversity, .front = front}};
        snapshot.filter.masks = masks;
        snapshot.filter.program = program;
        run.snapshots.push_back(std::make_shared<const Snapshot>(std::move(snapshot)));
    }
    if (saved.picked) {
        run.pick(FrontPoint{saved.picked->file.filter.program, saved.picked->loss});
        if (run.picked)
            run.picked->scores = saved.picked->file.scores;
    }
    return run;
}

} // namespace evofilter::ui
