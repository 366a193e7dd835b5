// `example`: lists the built-in pairs, or writes one as files.
#include "app/cli/command.h"
#include "app/cli/outputs.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/examples/examples.h"
#include "core/image/image_file.h"
#include "core/training/setting_table.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter::cli {
namespace {

namespace fs = std::filesystem;

struct ExampleOptions {
    std::string name;
    std::string folder;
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

/// The flags for whatever differs from the defaults, each after a space.
std::string flagsFor(const Settings& settings) {
    std::string flags;
    for (const Setting& setting : settingTable())
        if (setting.get(settings) != setting.get({}))
            flags += fmt::format(" --{} {}", setting.name, setting.get(settings));
    return flags;
}

void writeExample(const Example& chosen, const fs::path& folder) {
    if (folder.empty())
        throw UsageError("Name a folder for the example with -o.");
    const ImagePair pair = chosen.draw();
    const fs::path source = folder / "source.png";
    const fs::path target = folder / "target.png";
    makeFolder(folder);
    requireNoOtherImage(source, pair.source);
    requireNoOtherImage(target, pair.target);
    writeImage(source, pair.source);
    writeImage(target, pair.target);
    printResult(fmt::format("{}\n{}\n", source.string(), target.string()));
    printMessage(fmt::format("{}. In that folder, run:\n"
                             "  evofilter-cli train source.png target.png{} -o filter.json",
                             chosen.title, flagsFor(chosen.settings)));
}

Exit runExample(const ExampleOptions& options) {
    if (!options.name.empty() || !options.folder.empty())
        writeExample(example(options.name), options.folder);
    else
        for (const Example& each : examples())
            printResult(fmt::format("{:<10}{}\n", each.name, each.title));
    return Exit::Success;
}

} // namespace

Command exampleCommand() {
    const auto options = std::make_shared<ExampleOptions>();
    return {
        "example",
        "Write a built-in pair of images",
        {{"NAME", "", "The example. Without one, they are listed.", &options->name},
         {"-o,--output", "FOLDER", "Where to write source.png and target.png.", &options->folder}},
        [options] { return runExample(*options); }};
}

} // namespace evofilter::cli
