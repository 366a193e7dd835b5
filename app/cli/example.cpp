// `example`: lists the built-in pairs, or writes one as files.
#include "app/cli/command.h"
#include "app/cli/setting_flags.h"
#include "app/cli/terminal.h"
#include "app/cli/train.h"
#include "core/base/error.h"
#include "core/base/outputs.h"
#include "core/examples/examples.h"
#include "core/formats/image_file.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter::cli {
namespace {

namespace fs = std::filesystem;

struct ExampleOptions {
    std::string name;
    std::string folder;
    bool train = false;
    bool overwrite = false;
    TypedSettings typed;
};

/// The names are common ones, so a file that is already there may well be the user's own.
void requireNoOtherImage(const fs::path& path, const Image& image) {
    if (std::error_code unreadable; !fs::exists(path, unreadable))
        return;
    const auto same = [](const cv::Mat& a, const cv::Mat& b) {
        return a.size() == b.size() && a.type() == b.type() && cv::norm(a, b, cv::NORM_INF) == 0;
    };
    if (!std::ranges::equal(readImage(path).planes, image.planes, same))
        throw Error("'{}' already holds another image. Remove it or choose another folder.",
                    path.string());
}

/// Returns the paths of the source and the target.
std::vector<std::string> writePair(const ImagePair& pair, const fs::path& folder) {
    const fs::path source = folder / (pair.source.multiband() ? "source.tif" : "source.png");
    const fs::path target = folder / "target.png";
    makeFolder(folder);
    requireNoOtherImage(source, pair.source);
    requireNoOtherImage(target, pair.target);
    writeImage(source, pair.source);
    writeImage(target, pair.target);
    return {source, target};
}

Exit runExample(const ExampleOptions& options) {
    if (options.name.empty() && options.folder.empty()) {
        for (const Example& each : examples())
            printResult(fmt::format("{:<10}{}\n", each.name, each.title));
        return Exit::Success;
    }
    const Example& chosen = example(options.name);
    const Settings settings = withTyped(chosen.settings, options.typed);
    requireApplicable(options.typed, settings.model);
    if (options.folder.empty())
        throw UsageError("Name a folder for the example with -o.");
    const fs::path filter = fs::path(options.folder) / "filter.json";
    if (std::error_code unreadable;
        options.train && !options.overwrite && fs::exists(filter, unreadable))
        throw UsageError("'{}' is already there. Choose another folder, or give --overwrite.",
                         filter.string());
    std::vector<std::string> images = writePair(chosen.draw(), options.folder);
    for (const Example& further : chosen.more())
        std::ranges::move(writePair(further.draw(), fs::path(options.folder) / further.name),
                          std::back_inserter(images));
    if (options.train) {
        printMessage(fmt::format("{}: {}", chosen.title, chosen.description));
        return train({.inputs = {.images = images}, .output = filter, .settings = settings});
    }
    std::string words;
    for (const std::string& image : images) {
        printResult(image + '\n');
        words += ' ' + fs::path(image).lexically_relative(options.folder).string();
    }
    printMessage(fmt::format("{}. In that folder, run:\n  evofilter-cli train{}{} -o filter.json",
                             chosen.title, words, flagsFor(settings)));
    return Exit::Success;
}

} // namespace

Command exampleCommand() {
    const auto options = std::make_shared<ExampleOptions>();
    std::vector<Argument> arguments{
        {"NAME", "", "The example. Without one, they are listed.", &options->name},
        {"-o,--output", "FOLDER", "Where to write source.png (or .tif) and target.png.",
         &options->folder},
        {"--train", "",
         "Also train on the pair, and save filter.json beside it. The flags below "
         "change the example's own settings.",
         &options->train},
        {"--overwrite", "", "Replace a filter.json that is already there.", &options->overwrite},
    };
    addSettingFlags(arguments, options->typed, std::nullopt);
    return {"example", "Write a built-in pair of images", arguments,
            [options] { return runExample(*options); }};
}

} // namespace evofilter::cli
