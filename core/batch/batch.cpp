// Runs a filter over many files, overlapping their reading, filtering and writing.
#include "core/batch/batch.h"

#include "core/apply/apply.h"
#include "core/apply/apply_channels.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/image/metadata.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <set>

namespace evofilter {
namespace {

ApplyOutcome runJob(const Filter& filter, const ApplyJob& job, const std::stop_token& stop) {
    try {
        requireWritable(job.output);
        Image image = readImage(job.input);
        ApplyOutcome outcome{.written = job.output};
        if (std::string note = readingNote(image); !note.empty())
            outcome.notes.push_back(std::move(note));
        image = job.scores ? classScores(filter, image, stop, job.scale)
                           : applyFilter(filter, image, stop, job.scale);
        std::ranges::move(writeImage(job.output, image), std::back_inserter(outcome.notes));
        return outcome;
    } catch (const Cancelled&) {
        return {};
    } catch (const Error& error) {
        return {.failure = error.what()};
    } catch (const std::exception& error) {
        return {.failure = fmt::format("Cannot filter '{}': {}", job.input.string(), error.what())};
    }
}

} // namespace

void applyToFiles(const Filter& filter, const std::vector<ApplyJob>& jobs,
                  const std::stop_token& stop,
                  const std::function<void(const ApplyOutcome&)>& tell) {
    std::size_t started = 0;
    std::set<std::string> told;
    const auto next = [&](tbb::flow_control& flow) {
        if (started == jobs.size() || stop.stop_requested())
            flow.stop();
        return started++;
    };
    const auto run = [&](std::size_t job) { return runJob(filter, jobs[job], stop); };
    const auto report = [&](ApplyOutcome outcome) {
        std::erase_if(outcome.notes,
                      [&](const std::string& note) { return !told.insert(note).second; });
        tell(outcome);
    };
    // Decoding and encoding use one core a file, so several go at once. Each takes memory.
    const std::size_t filesAtOnce = std::clamp(2 * tbb::this_task_arena::max_concurrency(), 8, 32);
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(filesAtOnce,
                           tbb::make_filter<void, std::size_t>(serial_in_order, next) &
                               tbb::make_filter<std::size_t, ApplyOutcome>(parallel, run) &
                               tbb::make_filter<ApplyOutcome, void>(serial_in_order, report));
}

} // namespace evofilter
