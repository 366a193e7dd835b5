// The runs and the settings of a project file, as JSON values.
#include "core/project/run_json.h"

#include "core/filter/filter_json.h"
#include "core/program/formula.h"
#include "core/settings/typed_settings.h"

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

/// A run's fronts share most of their programs, so each is written once and named by its place.
class ProgramTable {
public:
    ProgramTable() = default;
    explicit ProgramTable(const JsonField& field) {
        for (const JsonField& formula : field.items())
            programs_.push_back(parseFormula(formula.text()));
    }

    std::ptrdiff_t write(const Program& program) {
        const auto place = std::ranges::find(programs_, program) - programs_.begin();
        if (place == std::ssize(programs_))
            programs_.push_back(program);
        return place;
    }

    Json write(const Front& front) {
        Json lists{{"programs", Json::array()}, {"losses", Json::array()}};
        for (const auto& [program, loss] : front) {
            lists["programs"].push_back(write(program));
            lists["losses"].push_back(loss);
        }
        return lists;
    }

    [[nodiscard]] Json formulas() const {
        Json list = Json::array();
        for (const Program& program : programs_)
            list.push_back(formatFormula(program));
        return list;
    }

    [[nodiscard]] const Program& readProgram(const JsonField& field) const {
        return programs_[static_cast<std::size_t>(readWhole(field, 0, std::ssize(programs_) - 1))];
    }

    [[nodiscard]] Front readFront(const JsonField& field) const {
        const std::vector<JsonField> programs = field["programs"].items();
        const std::vector<JsonField> losses = field["losses"].items();
        if (losses.size() != programs.size())
            field["losses"].refuse("a list with a loss for each program");
        Front front;
        for (std::size_t point = 0; point < programs.size(); ++point)
            front.push_back({readProgram(programs[point]), readFigure(losses[point])});
        return front;
    }

private:
    std::vector<Program> programs_;
};

Json toJson(const ProjectSnapshot& snapshot, ProgramTable& table) {
    if (!snapshot.program.empty())
        return {{"generation", snapshot.generation},
                {"program", table.write(snapshot.program)},
                {"front", table.write(snapshot.front)}};
    Json fields{{"generation", snapshot.generation}, {"diversity", snapshot.diversity}};
    for (const Mask& mask : snapshot.masks)
        fields["masks"].push_back(realMaskToJson(mask));
    return fields;
}

ProjectSnapshot readSnapshot(const JsonField& field, int earliest, const Filter& filter,
                             const ProgramTable& table) {
    const int generation = readGeneration(field["generation"], earliest);
    if (!filter.program.empty())
        return {.generation = generation,
                .masks = filter.masks,
                .program = table.readProgram(field["program"]),
                .front = table.readFront(field["front"])};
    ProjectSnapshot snapshot{.generation = generation, .diversity = readFigure(field["diversity"])};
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
    ProgramTable table;
    for (const ProjectSnapshot& snapshot : run.snapshots)
        fields["snapshots"].push_back(toJson(snapshot, table));
    if (!result.file.filter.program.empty()) {
        fields["front"] = table.write(run.population.front);
        fields["programs"] = table.formulas();
    }
    if (run.picked)
        fields["picked"] = {{"loss", run.picked->loss}, {"filter", filterToJson(run.picked->file)}};
    return fields;
}

/// Reads the front and the pick, and returns the table for the snapshots.
ProgramTable readPrograms(const JsonField& field, ProjectRun& run) {
    ProgramTable table(field["programs"]);
    run.result.front = run.population.front = table.readFront(field["front"]);
    if (field.has("picked")) {
        const JsonField pick = field["picked"];
        run.picked = ProjectPick{filterFromJson(pick["filter"]), readFigure(pick["loss"])};
        if (run.picked->file.filter.program.empty())
            pick["filter"].refuse("a filter with a program");
    }
    return table;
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
    const ProgramTable table =
        result.file.filter.program.empty() ? ProgramTable() : readPrograms(field, run);
    for (const JsonField& item : field["snapshots"].items())
        run.snapshots.push_back(
            readSnapshot(item, run.snapshots.empty() ? 0 : run.snapshots.back().generation,
                         result.file.filter, table));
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
