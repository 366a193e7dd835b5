// `apply`: runs a saved filter over images.
#include "core/cpu/apply.h"
#include "app/cli/apply_plan.h"
#include "app/cli/command.h"
#include "app/cli/interrupt.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/filter/filter_file.h"
#include "core/image/image_file.h"

#include <tbb/parallel_pipeline.h>

#include <set>

namespace evofilter::cli {
namespace {

/// Decoding and encoding use one core a file, so several files go at once. This bounds the memory.
constexpr std::size_t filesAtOnce = 8;

struct Outcome {
    /// Empty if nothing was written.
    std::filesystem::path written{};
    std::vector<std::string> notes{};
    std::exception_ptr failure{};
};

Outcome runJob(const Filter& filter, const ApplyJob& job, const std::stop_token& stop) {
    try {
        requireWritable(job.output);
        const Image output = applyFilter(filter, readImage(job.input), stop);
        return {.written = job.output, .notes = writeImage(job.output, output)};
    } catch (const Cancelled&) {
        return {};
    } catch (const std::exception&) {
        return {.failure = std::current_exception()};
    }
}

/// Tells the user how each job went. A note is given once, however many files it holds for.
class Report {
public:
    explicit Report(std::size_t jobs) : jobs_(jobs) {}

    void add(const Outcome& outcome) {
        bar_.erase();
        try {
            if (outcome.failure)
                std::rethrow_exception(outcome.failure);
        } catch (const std::exception& error) {
            printError(error);
        }
        for (const std::string& note : outcome.notes)
            if (notes_.insert(note).second)
                printMessage(note);
        if (!outcome.written.empty()) {
            printResult(outcome.written.string() + '\n');
            ++written_;
        }
        ++done_;
        bar_.draw(static_cast<double>(done_) / jobs_, fmt::format("{} of {}", done_, jobs_));
    }

    Exit finish() {
        bar_.erase();
        if (written_ < jobs_)
            printMessage(fmt::format("Wrote {} of {}.", written_, jobs_));
        return written_ < jobs_ ? Exit::Failure : Exit::Success;
    }

private:
    std::size_t jobs_;
    std::size_t done_ = 0;
    std::size_t written_ = 0;
    std::set<std::string> notes_;
    ProgressBar bar_;
};

Exit applyAll(const ApplyOptions& options, const std::stop_token& stop) {
    const Filter filter = loadFilterFile(options.filter).filter;
    const std::vector<ApplyJob> jobs = planJobs(options);
    Report report(jobs.size());

    std::size_t started = 0;
    const auto next = [&](tbb::flow_control& flow) {
        if (started == jobs.size() || stop.stop_requested())
            flow.stop();
        return started++;
    };
    const auto run = [&](std::size_t job) { return runJob(filter, jobs[job], stop); };
    const auto tell = [&](const Outcome& outcome) { report.add(outcome); };
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(filesAtOnce, tbb::make_filter<void, std::size_t>(serial_in_order, next) &
                                            tbb::make_filter<std::size_t, Outcome>(parallel, run) &
                                            tbb::make_filter<Outcome, void>(serial_in_order, tell));
    return report.finish();
}

} // namespace

Command applyCommand() {
    const auto options = std::make_shared<ApplyOptions>();
    return {"apply",
            "Run a filter over images",
            {{"FILTER", "", "A filter file.", &options->filter, true},
             {"INPUTS", "", "Images, or folders of images.", &options->inputs, true},
             {"-o,--output", "PATH",
              "An image file, or a folder in which each output gets its input's name.",
              &options->output, true},
             {"--format", "EXTENSION",
              "The format of the files in an output folder, such as png. Default: each input's.",
              &options->format}},
            [options] { return applyAll(*options, catchInterrupts()); }};
}

} // namespace evofilter::cli
