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

/// With the scheme that it stands for.
std::string programMethodCell(const Measurement& result) {
    const Contender& contender = result.contender;
    std::string name(methodName(contender.method, contender.trial));
    if (contender.trial != Trial::Scoring || contender.method == Method::Sequential)
        return name;
    if (contender.method == Method::PopulationBased)
        return name + ": per thread";
    if (contender.method == Method::BlockBased)
        return name + ": per block";
    return name + (contender.threads ? ": SIMD" : ": per warp");
}

std::string factorCell(std::optional<double> factor) {
    return factor ? figure(*factor) + "x" : "-";
}

std::string programNoteCell(const Measurement& result) {
    const std::optional<double> kernel = result.timing.kernelNodesPerSecond;
    return kernel
               ? fmt::format("{:.0f}% of the kernel's {}",
                             100 * result.timing.nodesPerSecond() / *kernel, figure(*kernel / 1e9))
               : scaledCell(result);
}

double meanNodes(const Measurement& result) {
    return result.timing.nodes / result.workload.evaluations();
}

Json fieldsOf(const Measurement& result) {
    const auto& [load, contender, timing, speedUp, overOpenCv] = result;
    const auto orNull = [](const auto& value) { return value ? Json(*value) : Json(); };
    Json fields{{"width", load.image.width},
                {"height", load.image.height},
                {"mask_width", load.mask.width},
                {"mask_height", load.mask.height},
                {"population", load.population},
                {"channels", load.channels},
                {"depth", nameOf(load.depth)},
                {"loss", nameOf(load.loss)},
                {"engine", contender.engine->name()},
                {"device", contender.hardware},
                {"method", methodName(contender.method, contender.trial)},
                {"threads", orNull(contender.threads)},
                {"seconds", timing.seconds},
                {"evaluations_per_second", result.evaluationsPerSecond()},
                {"speed_up", orNull(speedUp)},
                {"error", timing.error},
                {"timed_candidates", timing.timedCandidates}};
    if (load.model == ModelKind::Programs)
        fields.update({{"nodes", meanNodes(result)},
                       {"nodes_per_second", timing.nodesPerSecond()},
                       {"over_opencv", orNull(overOpenCv)},
                       {"kernel_nodes_per_second", orNull(timing.kernelNodesPerSecond)}});
    return fields;
}

} // namespace

std::vector<ResultColumn> resultColumns(Task task, ModelKind model) {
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
    const ResultColumn population{"Population", 0, true,
                                  [](Row row) { return fmt::to_string(row.workload.population); }};
    const ResultColumn speedUp{"Speed-up", 0, true,
                               [](Row row) { return factorCell(row.speedUp); }};
    if (model == ModelKind::Programs)
        return {image,
                {"Reads", 0, false, maskCell},
                population,
                {"Nodes", 0, true, [](Row row) { return fmt::format("{:.0f}", meanNodes(row)); }},
                {"Method", 15, false, programMethodCell},
                engine,
                {"Generation", 0, true, time},
                {"G nodes/s", 0, true,
                 [](Row row) { return figure(row.timing.nodesPerSecond() / 1e9); }},
                speedUp,
                {"Over OpenCV", 0, true, [](Row row) { return factorCell(row.overOpenCv); }},
                error,
                {"Note", 0, false, programNoteCell}};
    return {
        image,
        mask,
        population,
        {"Method", 10, false, [](Row row) { return std::string(nameOf(row.contender.method)); }},
        engine,
        {"Generation", 0, true, time},
        {"G eval/s", 0, true, rate},
        speedUp,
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
