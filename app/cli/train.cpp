// `train`: evolves a filter from pairs of images and saves it.
#include "app/cli/train.h"

#include "app/cli/interrupt.h"
#include "app/cli/outputs.h"
#include "app/cli/setting_flags.h"
#include "app/cli/terminal.h"
#include "app/cli/train_report.h"
#include "app/engines.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/export/export.h"
#include "core/image/image_file.h"
#include "core/training/setting_table.h"
#include "core/training/trainer.h"

#include <tbb/parallel_for.h>

#include <future>

namespace evofilter::cli {
namespace {

/// Catches `-o mask.csv` and `-o output.png`, which would get JSON under a misleading name.
void requireFilterName(const std::string& output) {
    std::vector<std::string> taken = imageExtensions();
    for (const ExportFormat& format : exportFormats().subspan(1))
        taken.emplace_back(format.extension);
    if (std::ranges::count(taken, extensionOf(output)) > 0)
        throw UsageError("'train' writes a filter file, which is JSON, so '{}' is the wrong name "
                         "for it. 'apply' makes images from that file, and 'export' other formats.",
                         output);
}

void checkOptions(const TrainOptions& options) {
    validate(options.settings);
    if (options.images.size() % 2 != 0)
        throw UsageError("Images come in pairs of a source and its target, and '{}' has no target.",
                         options.images.back());
    if (isStandardOutput(options.output))
        return;
    InputFiles(options.images).protectFrom(options.output);
    requireFilterName(options.output);
    requireWritable(options.output);
}

std::vector<ImagePair> readPairs(const std::vector<std::string>& paths,
                                 const std::stop_token& stop) {
    std::vector<ImagePair> pairs(paths.size() / 2);
    tbb::parallel_for(std::size_t{0}, paths.size(), [&](std::size_t i) {
        throwIfStopped(stop);
        (i % 2 == 0 ? pairs[i / 2].source : pairs[i / 2].target) = readImage(paths[i]);
    });
    std::ranges::for_each(pairs, requireTrainable);
    return pairs;
}

void evolve(Trainer& trainer, const Settings& settings, const std::stop_token& stop) {
    ProgressBar bar;
    while (trainer.step(stop)) {
        if (!bar.due())
            continue;
        const Progress& now = trainer.progress();
        const double ofGenerations = static_cast<double>(now.generation) / settings.generations;
        const double ofTime = settings.seconds > 0 ? now.seconds / settings.seconds : 0;
        bar.draw(std::max(ofGenerations, ofTime),
                 fmt::format("generation {}  best {:#.4g}  mean {:#.4g}  {:.0f}/s", now.generation,
                             now.bestLoss, now.meanLoss, now.generation / now.seconds));
    }
}

void save(const std::string& output, const FilterFile& file) {
    try {
        saveFilterFile(output, file);
    } catch (const Error& error) {
        printResult(formatFilterFile(file));
        throw Error("{} The filter was printed instead, so that it is not lost.", error.what());
    }
}

} // namespace

Exit train(const TrainOptions& options, const EngineOpener& open, const std::stop_token& stop) {
    checkOptions(options);
    const ThreadLimit limit(options.settings.engine.threads);
    // The GPU's driver starts while the images are read.
    auto opening = std::async(std::launch::async, open, options.settings.engine);
    std::vector<ImagePair> pairs = readPairs(options.images, stop);
    const OpenedEngine opened = opening.get();
    if (!opened.note.empty())
        printMessage(opened.note);

    Trainer trainer(std::move(pairs), options.settings, *opened.engine, stop);
    Exit outcome = Exit::Success;
    try {
        evolve(trainer, options.settings, stop);
    } catch (const std::exception& error) {
        printError(error);
        outcome = Exit::Failure;
    }
    if (outcome == Exit::Failure || stop.stop_requested())
        printMessage("Saving the best filter so far.");

    const Result result = trainer.finish();
    const std::string report =
        options.json ? jsonReport(result, *opened.engine) : textReport(result, *opened.engine);
    if (isStandardOutput(options.output)) {
        printResult(formatFilterFile(result.file));
        printMessage(trimmed(report));
    } else {
        save(options.output, result.file);
        printResult(options.json ? report
                                 : fmt::format("{}Saved     {}\n", report, options.output));
    }
    std::ranges::for_each(result.notes, printMessage);
    return outcome;
}

Exit train(const TrainOptions& options) {
    try {
        return train(options, openEngine, catchInterrupts());
    } catch (const Cancelled&) {
        throw Error("Stopped before there was a filter to save.");
    }
}

Command trainCommand() {
    const auto options = std::make_shared<TrainOptions>();
    const auto typed = std::make_shared<TypedSettings>();
    std::vector<Argument> arguments{
        {"IMAGES", "", "SOURCE TARGET, and as many more pairs as you have.", &options->images,
         true},
        {"-o,--output", "FILE", "Where to save the filter.", &options->output, true},
        {"--json", "", "Print the result as one JSON object.", &options->json},
    };
    addSettingFlags(arguments, *typed, options->settings);
    return {"train", "Evolve the filter that turns a source into a target", arguments,
            [options, typed] {
                options->settings = withTyped(options->settings, *typed);
                return train(*options);
            }};
}

} // namespace evofilter::cli
