// `bench`: times the methods on random images, and checks each against the reference.
#include "app/cli/command.h"
#include "app/cli/interrupt.h"
#include "app/cli/terminal.h"
#include "app/engines.h"
#include "core/base/error.h"
#include "core/benchmark/results.h"
#include "core/benchmark/sweep_options.h"

#include <algorithm>

namespace evofilter::cli {
namespace {

struct BenchOptions {
    SweepOptions sweep;
    bool json = false;
};

/// Its columns are set before there are results, so that each row can be printed at once.
class Table {
public:
    explicit Table(const Sweep& sweep) : columns_(resultColumns(sweep.task, sweep.model)) {
        ResultColumn& image = columns_.front();
        for (const Workload& workload : sweep.workloads())
            image.width = std::max(image.width, static_cast<int>(image.cell({workload}).size()));
    }

    [[nodiscard]] std::string heading() const {
        return line([](const ResultColumn& column) { return column.title; });
    }
    [[nodiscard]] std::string row(const Measurement& result) const {
        return line([&](const ResultColumn& column) { return column.cell(result); });
    }

private:
    [[nodiscard]] std::string line(const auto& textOf) const {
        std::string text;
        for (const ResultColumn& column : columns_) {
            const int width = std::max(column.width, static_cast<int>(column.title.size()));
            text += column.isNumber ? fmt::format("{:>{}}  ", textOf(column), width)
                                    : fmt::format("{:<{}}  ", textOf(column), width);
        }
        return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
    }

    std::vector<ResultColumn> columns_;
};

/// Names the hardware, and explains the last column if it was used.
std::string footnotes(std::span<const Measurement> results) {
    std::string text = results.empty() ? "" : "\n";
    for (const auto& [name, hardware] : hardwareOf(results))
        text += fmt::format("{:<6}{}\n", name, hardware);
    if (std::ranges::any_of(results, &Measurement::scaled))
        text += "'scaled from N': only N candidates were timed, and the time was multiplied up.\n";
    if (std::ranges::any_of(results, [](const Measurement& result) {
            return result.workload.model == ModelKind::Programs &&
                   needsGpu(result.contender.method);
        }))
        text += "A program per thread and per block are the schemes of Robilliard, Marion and "
                "Fonlupt (2009).\n";
    return text;
}

Exit bench(BenchOptions options) {
    if (parseSweep(options.sweep).model == ModelKind::Masks)
        options.sweep.emplace("size", "3,5,7,11,15");
    const Sweep sweep = parseSweep(options.sweep);
    const std::stop_token stop = catchInterrupts();
    const Lineup lineup = openLineup(sweep.task, options.sweep, openEngine);
    if (!lineup.note.empty())
        printMessage(lineup.note);

    const Table table(sweep);
    if (!options.json)
        printResult(table.heading());
    const std::size_t total = sweep.workloads().size() * lineup.contenders.size();
    std::vector<Measurement> results;
    Exit outcome = Exit::Failure;
    try {
        ProgressBar bar;
        const auto report = [&](const Measurement& result) {
            results.push_back(result);
            bar.erase();
            if (!options.json)
                printResult(table.row(result));
            bar.draw(static_cast<double>(results.size()) / static_cast<double>(total),
                     fmt::format("{} of {}", results.size(), total));
        };
        runSweep(sweep, lineup, report, stop);
        outcome = Exit::Success;
    } catch (const Cancelled&) {
        printMessage(fmt::format("Stopped after {} of {} measurements.", results.size(), total));
    } catch (const std::exception& error) {
        printError(error);
    }
    printResult(options.json ? formatResultsJson(sweep.task, results) : footnotes(results));
    return outcome;
}

} // namespace

Command benchCommand() {
    const auto options = std::make_shared<BenchOptions>();
    const auto option = [&](const std::string& name, const char* placeholder, const char* help) {
        return Argument{"--" + name, placeholder, help,
                        [options, name](const std::string& text) { options->sweep[name] = text; }};
    };
    return {
        "bench",
        "Time the engines and methods, and check them against the reference",
        {option("task", "NAME",
                "score times one generation, and apply times one filter. Default: score."),
         option("model", "NAME",
                "mask, or program: random trees of 43 and 45 nodes. Default: mask."),
         option("image", "LIST",
                "Image sizes, such as 512,1000x777. Every combination of the lists is timed. "
                "Default: 512."),
         option("size", "LIST",
                "Mask sizes, such as 5,3x13. Default: 3,5,7,11,15; for programs, the "
                "neighbourhood, 3."),
         option("population", "LIST",
                "The candidates in a generation. Default: 256 masks or 1024 programs."),
         option("channels", "LIST", "1 or 3. Default: 1."),
         option("depth", "LIST", "uint8, uint16 or float32. Default: uint8."),
         option("loss", "NAME", "mae, mse or ssim. Default: mae."),
         option("method", "LIST",
                "auto, sbm, dm, pbm, bbm, sequential, or all that can run here. Programs have no "
                "dm, and also opencv and generations. Default: all."),
         option("engine", "LIST",
                "auto, cpu or cuda. The sequential baseline is always the CPU's. Default: auto."),
         option("gpu", "N", "Which GPU, numbered as 'engines' lists them. Default: 0."),
         option("threads", "LIST", "The most CPU threads; 0 for all. Default: 0."),
         option("seconds", "N", "How long to repeat each measurement. Default: 0.2."),
         {"--json", "", "Print the results as one JSON object.", &options->json}},
        [options] { return bench(*options); }};
}

} // namespace evofilter::cli
