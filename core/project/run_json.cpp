// The runs and the settings of a project file, as JSON values.
#include "core/project/run_json.h"

#include "core/filter/filter_json.h"
#include "core/training/typed_settings.h"

#include <nlohmann/json.hpp>

namespace evofilter {
namespace {

using Json = nlohmann::ordered_json;

/// In a row of the curve.
constexpr std::size_t columns = 6;

int readGeneration(const JsonField& field, int lowest) {
    return static_cast<int>(readWhole(field, lowest, std::numeric_limits<int>::max()));
}

/// JSON has no infinity and no NaN, so those are written as null.
double readFigure(const JsonField& field) {
    return field.isNull() ? std::numeric_limits<double>::quiet_NaN() : field.number();
}

Json toJson(const Progress& point) {
    return Json::array({point.generation, point.seconds, point.bestLoss, point.meanLoss,
                        point.baselineLoss, point.heldOutLoss ? Json(*point.heldOutLoss) : Json()});
}

Progress readPoint(const JsonField& row, int earliest, std::optional<int> joined) {
    const std::vector<JsonField> cells = row.items();
    if (cells.size() < columns)
        row.refuse(fmt::format("a list of {}", columns));
    const int generation = readGeneration(cells[0], earliest);
    return {.generation = generation,
            .seconds = cells[1].number(),
            .bestLoss = readFigure(cells[2]),
            .meanLoss = readFigure(cells[3]),
            .baselineLoss = readFigure(cells[4]),
            .heldOutLoss = cells[5].isNull() ? std::nullopt : std::optional(cells[5].number()),
            .baselineJoined = joined <= generation ? joined : std::nullopt};
}

Json toJson(const ProjectSnapshot& snapshot) {
    Json fields{{"generation", snapshot.generation}, {"diversity", snapshot.diversity}};
    for (const Mask& mask : snapshot.masks)
        fields["masks"].push_back(realMaskToJson(mask));
    return fields;
}

ProjectSnapshot readSnapshot(const JsonField& field, int earliest, const Filter& filter) {
    ProjectSnapshot snapshot{.generation = readGeneration(field["generation"], earliest),
                             .diversity = readFigure(field["diversity"])};
    for (const JsonField& mask : field["masks"].items())
        snapshot.masks.push_back(realMaskFromJson(mask));
    if (!std::ranges::equal(snapshot.masks, filter.masks, {}, &Mask::size, &Mask::size))
        field["masks"].refuse("of the number and size of the filter's masks");
    return snapshot;
}

Json trainingToJson(const ProjectRun& run) {
    const Result& result = run.result;
    const auto warnings = result.notes.begin() + static_cast<std::ptrdiff_t>(run.choices);
    Json fields{{"on_pairs", run.onPairs},
                {"ending", nameOf(result.ending)},
                {"start_loss", result.startLoss},
                {"total_seconds", result.totalSeconds},
                {"choices", std::vector(result.notes.begin(), warnings)},
                {"warnings", std::vector(warnings, result.notes.end())},
                {"last", toJson(result.progress)},
                {"diversity", run.population.diversity},
                {"leaders", Json::array()},
                {"curve", Json::array()},
                {"snapshots", Json::array()}};
    if (result.progress.baselineJoined)
        fields["baseline_joined"] = *result.progress.baselineJoined;
    if (run.from)
        fields["from"] = filterToJson({.filter = *run.from});
    for (const auto& [mask, loss] : run.population.leaders)
        fields["leaders"].push_back({{"loss", loss}, {"mask", realMaskToJson(mask)}});
    for (const Progress& point : run.curve)
        fields["curve"].push_back(toJson(point));
    for (const ProjectSnapshot& snapshot : run.snapshots)
        fields["snapshots"].push_back(toJson(snapshot));
    return fields;
}

void readTraining(const JsonField& field, ProjectRun& run) {
    Result& result = run.result;
    run.onPairs = field["on_pairs"].truth();
    result.ending = field["ending"].choice<Ending>();
    result.startLoss = readFigure(field["start_loss"]);
    result.totalSeconds = field["total_seconds"].number();
    run.choices = field["choices"].items().size();
    for (const char* kind : {"choices", "warnings"})
        for (const JsonField& note : field[kind].items())
            result.notes.push_back(note.text());
    if (field.has("from"))
        run.from = filterFromJson(field["from"]).filter;

    std::optional<int> joined;
    if (field.has("baseline_joined"))
        joined = readGeneration(field["baseline_joined"], 0);
    result.progress = readPoint(field["last"], 0, joined);
    result.progress.baselineJoined = joined;
    for (const JsonField& row : field["curve"].items())
        run.curve.push_back(
            readPoint(row, run.curve.empty() ? 0 : run.curve.back().generation, joined));
    for (const JsonField& item : field["snapshots"].items())
        run.snapshots.push_back(readSnapshot(
            item, run.snapshots.empty() ? 0 : run.snapshots.back().generation, result.file.filter));
    run.population.diversity = readFigure(field["diversity"]);
    for (const JsonField& leader : field["leaders"].items())
        run.population.leaders.push_back(
            {realMaskFromJson(leader["mask"]), readFigure(leader["loss"])});
}

} // namespace

Json runToJson(const ProjectRun& run) {
    Json fields{{"name", run.name},
                {"kind", nameOf(run.kind)},
                {"overlaid", run.overlaid},
                {"settings", settingValues(run.settings)},
                {"filter", filterToJson(run.result.file)}};
    if (run.kind == RunKind::Trained)
        fields["training"] = trainingToJson(run);
    return fields;
}

ProjectRun runFromJson(const JsonField& field) {
    ProjectRun run{.name = field["name"].text(),
                   .kind = field["kind"].choice<RunKind>(),
                   .overlaid = field["overlaid"].truth(),
                   .settings = settingsFromJson(field["settings"]),
                   .result = {.file = filterFromJson(field["filter"])}};
    if (run.kind == RunKind::Trained)
        readTraining(field["training"], run);
    return run;
}

Settings settingsFromJson(const JsonField& field) {
    return withTyped({}, field.texts());
}

} // namespace evofilter
