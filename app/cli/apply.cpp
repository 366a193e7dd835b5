// `apply`: runs a saved filter over images.
#include "app/cli/command.h"
#include "app/cli/interrupt.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/batch/batch.h"
#include "core/filter/open_filter.h"

#include <algorithm>

namespace evofilter::cli {
namespace {

Exit applyAll(ApplyOptions options, const std::stop_token& stop) {
    const Filter filter = loadAnyFilter(options.filter).filter;
    if (options.scores && filter.classes.empty())
        throw UsageError("--scores is for a filter that was trained on labels, and '{}' was not.",
                         options.filter);
    options.labels = depthOfMaps(filter);
    const std::vector<ApplyJob> jobs = planJobs(options);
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
             {"--skip-existing", "", "Leave out the images whose output is already there.",
              &options->skipExisting}},
            [options] { return applyAll(*options, catchInterrupts()); }};
}

} // namespace evofilter::cli
