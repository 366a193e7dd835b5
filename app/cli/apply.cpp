// `apply`: runs a saved filter over images.
#include "app/cli/command.h"
#include "app/cli/interrupt.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/batch/batch.h"
#include "core/import/open_filter.h"

#include <algorithm>

namespace evofilter::cli {
namespace {

Exit applyAll(ApplyOptions options, const std::stop_token& stop) {
    const Filter filter = loadAnyFilter(options.filter).filter;
    if (options.scores && filter.classes.empty())
        throw UsageError("--scores is for a filter that was trained on labels, and '{}' was not.",
                         options.filter);
    options.labels = depthOfMaps(filter);
    const ApplyPlan plan = planJobs(options);
    const std::vector<ApplyJob>& jobs = plan.jobs;
    std::ranges::for_each(plan.notes, printMessage);
    std::size_t done = 0;
    std::size_t written = 0;
    ProgressBar bar;
    applyToFiles(filter, jobs, stop, [&](const ApplyOutcome& outcome) {
        bar.erase();
        if (!outcome.failure.empty())
            printError(Error("{}", outcome.failure));
        std::ranges::for_each(outcome.notes, printMessage);
        if (!outcome.written.empty()) {
            printResult(outcome.written.string() + '\n');
            ++written;
        }
        ++done;
        bar.draw(static_cast<double>(done) / jobs.size(),
                 fmt::format("{} of {}", done, jobs.size()));
    });
    bar.erase();
    if (written < jobs.size())
        printMessage(fmt::format("Wrote {} of {}.", written, jobs.size()));
    return written < jobs.size() ? Exit::Failure : Exit::Success;
}

/// The flag that chooses `existing`, which excludes the other one.
std::function<void(bool)> flagFor(ApplyOptions& options, Existing existing) {
    return [&options, existing](bool on) {
        if (on && std::exchange(options.existing, existing) != Existing::Refuse)
            throw UsageError("Give either --overwrite or --skip-existing, not both.");
    };
}

} // namespace

Command applyCommand() {
    const auto options = std::make_shared<ApplyOptions>();
    return {"apply",
            "Run a filter over images",
            {{"FILTER", "", "A filter file, or a mask as text, .npy or OpenCV YAML.",
              &options->filter, true},
             {"INPUTS", "", "Images, or folders of images.", &options->inputs, true},
             {"-o,--output", "PATH",
              "An image file, or a folder in which each output gets its input's name.",
              &options->output, true},
             {"--format", "EXTENSION",
              "The format of the files in an output folder, such as png. Default: each input's.",
              &options->format},
             {"--scores", "",
              "For a classifier: write its confidence in each class, as a float band for each.",
              &options->scores},
             {"--overwrite", "", "Replace the files of the same name in the output folder.",
              flagFor(*options, Existing::Overwrite)},
             {"--skip-existing", "", "Leave out the images whose output is already there.",
              flagFor(*options, Existing::Skip)},
             {"--keep-paths", "",
              "Make each input's folders again in the output folder, so that names may repeat.",
              &options->keepPaths},
             {"--input-range", "LOW,HIGH",
              "The inputs' black and white, such as 0,4095 for 12 bits in 16, if they are on "
              "another scale than the images that the filter was trained on.",
              std::function<void(const std::string&)>([options](const std::string& text) {
                  options->scale.range = parseSampleRange("input-range", text);
              })},
             {"--as-is", "",
              "Take the inputs' values and bands as they are, even if they look unlike those that "
              "the filter was trained on.",
              &options->scale.asIs}},
            [options] { return applyAll(*options, catchInterrupts()); }};
}

} // namespace evofilter::cli
