// A sweep's measurements as a table for people, and as JSON or CSV for programs.
#include "core/benchmark/results.h"

#include "core/base/names.h"
#include "core/filter/json_field.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace evofilter {
namespace {

using Json = nlohmann::ordered_json;

/// Three significant digits or more, and no exponent.
std::string figure(double value) {
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(value)));
    return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string formatDuration(double seconds) {
    if (seconds < 1e-3)
        return figure(seconds * 1e6) + " us";
    return seconds < 1 ? figure(seconds * 1e3) + " ms" : figure(seconds) + " s";
}

std::string imageCell(const Measurement& result) {
    const Workload& load = result.workload;
    return fmt::format("{}x{}{}{}", load.image.width, load.image.height,
                       load.channels == 1 ? "" : " RGB",
                       load.depth == Depth::UInt8 ? "" : fmt::format(" {}", nameOf(load.depth)));
}

std::string maskCell(const Measurement& result) {
    return fmt::format("{}x{}", result.workload.mask.width, result.workload.mask.height);
}

std::string engineCell(const Measurement& result) {
    const std::optional<int> threads = result.contender.threads;
    return threads ? fmt::format("{} thread{}", *threads, threads == 1 ? "" : "s") : "GPU";
}

std::string scaledCell(const Measurement& result) {
    return result.scaled() ? fmt::format("scaled from {}", result.timing.timedCandidates) : "";
}

Json fieldsOf(const Measurement& result) {
    const auto& [load, contender, timing, speedUp] = result;
    const auto orNull = [](const auto& value) { return value ? Json(*value) : Json(); };
    return {{"width", load.image.width},
            {"height", load.image.height},
            {"mask_width", load.mask.width},
            {"mask_height", load.mask.height},
            {"population", load.population},
            {"channels", load.channels},
            {"depth", nameOf(load.depth)},
            {"loss", nameOf(load.loss)},
            {"engine", contender.engine->name()},
            {"device", contender.hardware},
            {"method", nameOf(contender.method)},
            {"threads", orNull(contender.threads)},
            {"seconds", timing.seconds},
            {"evaluations_per_second", result.evaluationsPerSecond()},
            {"speed_up", orNull(speedUp)},
            {"error", timing.error},
            {"timed_candidates", timing.timedCandidates}};
}

} // namespace

std::vector<ResultColumn> resultColumns(Task task) {
    using Row = const Measurement&;
    const ResultColumn image{"Image", 9, false, imageCell};
    const ResultColumn mask{"Mask", 5, false, maskCell};
    const ResultColumn engine{"Runs on", 10, false, engineCell};
    const auto time = [](Row row) { return formatDuration(row.timing.seconds); };
    const auto rate = [](Row row) { return figure(row.evaluationsPerSecond() / 1e9); };
    const ResultColumn error{"Error", 5, true,
                             [](Row row) { return fmt::format("{:.1g}", row.timing.error); }};
    if (task == Task::Apply)
        return {image, mask, engine, {"Time", 8, true, time}, {"G samples/s", 0, true, rate},
                error};
    return {
        image,
        mask,
        {"Population", 0, true, [](Row row) { return fmt::to_string(row.workload.population); }},
        {"Method", 10, false, [](Row row) { return std::string(nameOf(row.contender.method)); }},
        engine,
        {"Generation", 0, true, time},
        {"G eval/s", 0, true, rate},
        {"Speed-up", 0, true,
         [](Row row) { return row.speedUp ? figure(*row.speedUp) + "x" : "-"; }},
        error,
        {"Candidates", 0, false, scaledCell}};
}

std::map<std::string, std::string> hardwareOf(std::span<const Measurement> results) {
    std::map<std::string, std::string> hardware;
    for (const Measurement& result : results)
        hardware[result.contender.engine->name()] = result.contender.hardware;
    return hardware;
}

std::string formatResultsJson(Task task, std::span<const Measurement> results) {
    Json list = Json::array();
    for (const Measurement& result : results)
        list.push_back(fieldsOf(result));
    return formatJson({{"task", nameOf(task)}, {"results", list}});
}

std::string formatResultsCsv(std::span<const Measurement> results) {
    std::string text;
    for (const Measurement& result : results) {
        std::vector<std::string> keys;
        std::vector<std::string> values;
        const Json fields = fieldsOf(result);
        for (const auto& field : fields.items()) {
            keys.push_back(field.key());
            values.push_back(field.value().is_null() ? "" : field.value().dump());
        }
        if (text.empty())
            text = fmt::format("{}\n", fmt::join(keys, ","));
        text += fmt::format("{}\n", fmt::join(values, ","));
    }
    return text;
}

} // namespace evofilter
