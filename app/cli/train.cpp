// `train`: evolves a filter from pairs of images and saves it.
#include "app/cli/train.h"

#include "app/cli/interrupt.h"
#include "app/cli/setting_flags.h"
#include "app/cli/terminal.h"
#include "app/cli/train_report.h"
#include "app/engines.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/names.h"
#include "core/base/outputs.h"
#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/export/export.h"
#include "core/formats/image_file.h"
#include "core/formats/input_files.h"
#include "core/import/open_filter.h"
#include "core/learn/continuation.h"
#include "core/pairs/pair_files.h"
#include "core/project/project_file.h"
#include "core/settings/setting_table.h"
#include "core/training/trainer.h"

#include <future>

namespace evofilter::cli {
namespace {

/// Catches `-o mask.csv` and `-o output.png`, which would get JSON under a misleading name.
void requireFilterName(const std::string& output) {
    std::vector<std::string> taken = readableExtensions();
    for (const ExportFormat& format : exportFormats().subspan(1))
        taken.emplace_back(format.extension);
    if (std::ranges::count(taken, extensionOf(output)) > 0 || extensionOf(output) == "evoproj")
        throw UsageError("'train' writes a filter file, which is JSON, so '{}' is the wrong name "
                         "for it. 'apply' makes images from that file, and 'export' other formats.",
                         output);
}

void checkOutput(const std::string& output, const TrainInputs& inputs) {
    if (isStandardOutput(output))
        return;
    InputFiles(inputs.files()).protectFrom(output);
    requireFilterName(output);
    requireNothingButAFilter(output);
    requireWritable(output);
}

void evolve(Trainer& trainer, const Settings& settings, const std::stop_token& stop) {
    ProgressBar bar;
    while (trainer.step(stop)) {
        if (!bar.due())
            continue;
        const Progress& now = trainer.progress();
        const double ofGenerations = static_cast<double>(now.generation) / settings.generations;
        const double ofTime = settings.seconds > 0 ? now.seconds / settings.seconds : 0;
        const std::string heldOut =
            now.heldOutLoss ? fmt::format("  held out {:#.4g}", *now.heldOutLoss) : "";
        bar.draw(std::max(ofGenerations, ofTime),
                 fmt::format("generation {}  best {:#.4g}{}  mean {:#.4g}  {:.0f}/s",
                             now.generation, now.bestLoss, heldOut, now.meanLoss,
                             now.generation / now.seconds));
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

/// The settings that a run takes over from the filter that it continues.
TypedSettings keptFrom(const FilterFile& file, const TypedSettings& typed) {
    for (const Setting& setting : settingTable()) {
        const auto saved = file.settings.find(setting.name);
        if (file.filter.channels && typed.contains(setting.name) &&
            (setting.group == SettingGroup::Channels || setting.name == "channels") &&
            (saved == file.settings.end() || saved->second != setting.get(withTyped({}, typed))))
            throw UsageError("A run that continues keeps the filter's channels, so it cannot take "
                             "another --{}.",
                             setting.name);
    }
    const ModelKind model = modelOf(file.filter);
    if (typed.contains("model") && withTyped({}, typed).model != model)
        return {};
    TypedSettings kept = aimOf(file.settings);
    kept["model"] = nameOf(model);
    std::erase_if(kept, [&](const auto& entry) { return typed.contains(entry.first); });
    return kept;
}

/// Fills in the options that the parser cannot.
void resolve(TrainOptions& options, TypedSettings typed) {
    // A list of weights takes in any images that follow it.
    auto& [images, weights, region, align, labels, project] = options.inputs;
    if (weights.size() > 1 && images.size() < 2) {
        images.insert(images.begin(), weights.begin() + 1, weights.end());
        weights.resize(1);
    }
    if (images.size() == 1 && isProjectName(images.front())) {
        project = loadProject(images.front());
        options.settings = project->settings;
    }
    if (const std::string start = takeStartFile(typed); !start.empty()) {
        const FilterFile file = loadAnyFilter(start);
        options.from = file.filter;
        const TypedSettings kept = keptFrom(file, typed);
        options.settings = withTyped(options.settings, kept);
        const std::string flags = flagsFor(options.settings);
        printMessage(fmt::format("Continuing from {}{}{}.", start,
                                 flags.empty() ? "" : ", with its", flags));
    }
    options.settings = withTyped(options.settings, typed);
    requireApplicable(typed, options.settings.model);
}

} // namespace

Exit train(const TrainOptions& options, const EngineOpener& open, const std::stop_token& stop) {
    validate(options.settings);
    InputOptions given = options.inputs;
    given.labels = options.settings.model == ModelKind::Labels;
    TrainInputs inputs(std::move(given));
    checkOutput(options.output, inputs);
    const ThreadLimit limit(options.settings.engine.threads);
    // The GPU's driver starts while the images are read.
    auto opening = std::async(std::launch::async, open, options.settings.engine);
    std::vector<ImagePair> pairs = inputs.read(stop);
    std::ranges::for_each(inputs.notes(), printMessage);
    const OpenedEngine opened = opening.get();
    if (!opened.note.empty())
        printMessage(opened.note);

    Trainer trainer(std::move(pairs), options.settings, *opened.engine, stop, options.from);
    std::ranges::for_each(trainer.notes(), printMessage);
    Exit outcome = Exit::Success;
    try {
        evolve(trainer, options.settings, stop);
    } catch (const std::exception& error) {
        printError(error);
        outcome = Exit::Failure;
    }
    if (outcome == Exit::Failure || stop.stop_requested())
        printMessage("Saving the best filter so far.");

    Result result = trainer.finish();
    const std::size_t printedNotes = inputs.notes().size() + trainer.notes().size();
    result.notes.insert(result.notes.begin(), inputs.notes().begin(), inputs.notes().end());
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
    std::ranges::for_each(std::span(result.notes).subspan(printedNotes), printMessage);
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
    const auto labels = std::make_shared<bool>();
    std::vector<Argument> arguments{
        {"IMAGES", "",
         "SOURCE TARGET, and as many more pairs as you have. Two folders stand for the images "
         "in them, matched by name. Or one project, whose settings the flags then change.",
         &options->inputs.images},
        {"-o,--output", "FILE", "Where to save the filter.", &options->output, true},
        {"--json", "", "Print the result as one JSON object.", &options->json},
        {"--labels", "", "The target is a map of classes. The same as --model labels.",
         labels.get()},
        {"--weights", "IMAGE...",
         "How much each pixel counts, from black (not at all) to white. One image for all the "
         "pairs of its size, one for each pair, or a folder that is matched by name.",
         &options->inputs.weights},
        {"--region", "X,Y,WxH", "Only the pixels in this rectangle of each source count.",
         std::function<void(const std::string&)>(
             [options](const std::string& text) { options->inputs.region = parseRegion(text); })},
        {"--align", "",
         "Line up a target that is shifted by whole pixels or cropped, by cropping both images "
         "to the part that they share.",
         &options->inputs.align},
    };
    addSettingFlags(arguments, *typed, options->settings);
    return {"train", "Evolve the filter that turns a source into a target", arguments,
            [options, typed, labels] {
                if (*labels)
                    typeLabels(*typed);
                resolve(*options, *typed);
                return train(*options);
            }};
}

} // namespace evofilter::cli
