// The project file: versioned JSON, described in docs/project-file.md.
#include "core/project/project_file.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/examples/examples.h"
#include "core/project/project_images.h"
#include "core/project/run_json.h"
#include "core/settings/setting_table.h"

#include <nlohmann/json.hpp>

namespace evofilter {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::string_view formatName = "evofilter-project";
/// Goes up whenever an older program would misread a new file. Every version stays readable.
constexpr int formatVersion = 2;

/// No image is wider or higher, and sums of two such numbers fit an int.
constexpr int farthest = 1 << 28;

/// With links resolved, so that `..` means the same to us as to the system.
fs::path resolved(const fs::path& path) {
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), unreadable);
    return unreadable ? fs::absolute(path) : real;
}

Json toJson(const ProjectImage& image, const fs::path& folder, Paths paths) {
    if (!image.example.empty())
        return {{"example", image.example}};
    if (image.file.empty())
        return {};
    fs::path file = image.file;
    // A link inside the project's folder is part of the project, and moves with it.
    if (const fs::path plain = file.lexically_relative(folder); paths == Paths::Relative)
        file = !plain.empty() && *plain.begin() != ".."
                   ? plain
                   : (resolved(file.parent_path()) / file.filename()).lexically_proximate(folder);
    Json fields{{"file", file.generic_string()}};
    if (image.pasted)
        fields["pasted"] = true;
    return fields;
}

ProjectImage readReference(const JsonField& pair, const std::string& key, const fs::path& folder) {
    if (!pair.has(key) || pair[key].isNull())
        return {};
    const JsonField field = pair[key];
    if (key != "weights" && field.has("example"))
        return {.example = std::string(example(field["example"].text()).name)};
    return {.file = (folder / field["file"].text()).lexically_normal().string(),
            .pasted = key != "weights" && field.has("pasted") && field["pasted"].truth()};
}

Json toJson(const Stroke& stroke) {
    Json fields{{"label", stroke.label ? Json(formatLabel(*stroke.label)) : Json()},
                {"width", stroke.width},
                {"points", Json::array()}};
    for (const cv::Point point : stroke.points)
        for (const int coordinate : {point.x, point.y})
            fields["points"].push_back(coordinate);
    return fields;
}

Json toJson(const ProjectPair& pair, const fs::path& folder, Paths paths) {
    Json fields{{"source", toJson(pair.source, folder, paths)},
                {"target", toJson(pair.target, folder, paths)}};
    if (!pair.weights.file.empty())
        fields["weights"] = toJson(pair.weights, folder, paths);
    for (const auto& [area, leftOut] : pair.regions)
        fields["regions"].push_back({{"x", area.x},
                                     {"y", area.y},
                                     {"width", area.width},
                                     {"height", area.height},
                                     {"left_out", leftOut}});
    if (pair.alignment)
        fields["alignment"] = {{"x", pair.alignment->offset.x},
                               {"y", pair.alignment->offset.y},
                               {"reach", pair.alignment->reach}};
    for (const Stroke& stroke : pair.strokes)
        fields["strokes"].push_back(toJson(stroke));
    return fields;
}

int readPixels(const JsonField& field, int lowest = -farthest) {
    return static_cast<int>(readWhole(field, lowest, farthest));
}

Label readLabel(const JsonField& field) {
    const std::optional<Label> label = parseLabel(field.text());
    if (!label)
        field.refuse("a value such as 2 or 255,0,0");
    return *label;
}

Stroke readStroke(const JsonField& field) {
    Stroke stroke{.width = static_cast<int>(readWhole(field["width"], 1, widestBrush))};
    if (!field["label"].isNull())
        stroke.label = readLabel(field["label"]);
    const std::vector<JsonField> numbers = field["points"].items();
    if (numbers.size() % 2 != 0 || (numbers.empty() && !stroke.label))
        field["points"].refuse("a list with the x and y of each point");
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        stroke.points.emplace_back(readPixels(numbers[i]), readPixels(numbers[i + 1]));
    return stroke;
}

ClassLook readClass(const JsonField& field) {
    const std::string colour = field["colour"].text();
    if (!colour.starts_with('#') || !parseLabel(colour))
        field["colour"].refuse("a colour such as #0080ff");
    return {readLabel(field["label"]), static_cast<unsigned>(std::stoul(colour.substr(1), {}, 16)),
            field["name"].text()};
}

ProjectPair readPair(const JsonField& field, const fs::path& folder) {
    if (!field.has("source") && !field.has("target"))
        field.refuse("an object with a source and a target");
    ProjectPair pair{.source = readReference(field, "source", folder),
                     .target = readReference(field, "target", folder),
                     .weights = readReference(field, "weights", folder)};
    if (field.has("regions"))
        for (const JsonField& region : field["regions"].items())
            pair.regions.push_back(
                {{readPixels(region["x"]), readPixels(region["y"]), readPixels(region["width"], 0),
                  readPixels(region["height"], 0)},
                 region.has("left_out") && region["left_out"].truth()});
    if (field.has("alignment")) {
        const JsonField shift = field["alignment"];
        pair.alignment = {{readPixels(shift["x"]), readPixels(shift["y"])},
                          static_cast<int>(readWhole(shift["reach"], 0, limits::maskSide))};
    }
    if (field.has("strokes"))
        std::ranges::transform(field["strokes"].items(), std::back_inserter(pair.strokes),
                               readStroke);
    return pair;
}

Project readDocument(const JsonField& root, const fs::path& folder) {
    requireFormat(root, "project", formatName, formatVersion);
    Project project;
    for (const JsonField& pair : root["pairs"].items())
        project.pairs.push_back(readPair(pair, folder));
    for (ProjectPair& pair : project.pairs)
        pair.firstPagesOnly = readWhole(root["version"], 1, formatVersion) == 1;
    if (root.has("settings"))
        project.settings = settingsFromJson(root["settings"]);
    if (root.has("classes"))
        std::ranges::transform(root["classes"].items(), std::back_inserter(project.classes),
                               readClass);
    if (root.has("runs"))
        for (const JsonField& run : root["runs"].items())
            project.runs.push_back(runFromJson(run));
    if (root.has("selected_run") && !project.runs.empty())
        project.selectedRun = static_cast<std::size_t>(
            readWhole(root["selected_run"], 0, std::ssize(project.runs) - 1));
    return project;
}

} // namespace

bool isProjectName(const fs::path& path) {
    const std::string extension = extensionOf(path);
    return extension == "evoproj" || extension == "json";
}

bool isProjectFile(const fs::path& path) {
    std::error_code unreadable;
    if (!isProjectName(path) || !fs::is_regular_file(path, unreadable))
        return false;
    // Searched and not parsed, so that a project which is damaged counts too.
    return readFile(path).find(fmt::format("\"{}\"", formatName)) != std::string::npos;
}

fs::path pastedFolderOf(const fs::path& path) {
    return resolved(path).replace_extension() += "-images";
}

Project parseProject(std::string_view text, const fs::path& folder) {
    return readDocument(JsonField(parseJson(text)), folder);
}

std::string formatProject(const Project& project, const fs::path& folder, Paths paths) {
    Json document{{"format", formatName},
                  {"version", formatVersion},
                  {"pairs", Json::array()},
                  {"settings", settingValues(project.settings)},
                  {"selected_run", project.selectedRun},
                  {"runs", Json::array()}};
    for (const ProjectPair& pair : project.pairs)
        document["pairs"].push_back(toJson(pair, folder, paths));
    for (const ProjectRun& run : project.runs)
        document["runs"].push_back(runToJson(run));
    for (const auto& [label, colour, name] : project.classes)
        document["classes"].push_back({{"label", formatLabel(label)},
                                       {"colour", fmt::format("#{:06x}", colour)},
                                       {"name", name}});
    return formatJson(document);
}

Project loadProject(const fs::path& path) {
    const std::string text = readFile(path);
    try {
        return parseProject(text, resolved(path).parent_path());
    } catch (const Error& error) {
        throw Error("Cannot read the project '{}': {}", path.string(), error.what());
    }
}

void saveProject(const fs::path& path, Project project, Paths paths) {
    requireWritable(path);
    const fs::path folder = resolved(path).parent_path();
    writePasted(project, pastedFolderOf(path));
    const std::string text = formatProject(project, folder, paths);
    // A file that could not be read back must not replace one that can.
    try {
        parseProject(text, folder);
    } catch (const Error& error) {
        throw Error("Cannot write '{}': {}", path.string(), error.what());
    }
    writeFile(path, text);
}

} // namespace evofilter
