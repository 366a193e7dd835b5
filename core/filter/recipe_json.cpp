// A recipe for channels as a part of the filter file.
#include "core/filter/recipe_json.h"

#include "core/base/limits.h"

#include <nlohmann/json.hpp>

namespace evofilter {
namespace {

using Json = nlohmann::ordered_json;

enum class StageKind : std::uint8_t { Mix, Scales, Texture };

constexpr auto names(StageKind /*tag*/) {
    return std::to_array<std::string_view>({"mix", "scales", "texture"});
}

/// With the digits that a float has, and not those of its nearest double.
Json floatsToJson(std::span<const float> values) {
    Json list = Json::array();
    for (const float value : values)
        list.push_back(parseNumber<double>(fmt::format("{}", value)).value_or(NAN));
    return list;
}

Json toJson(const Mix& mix) {
    Json rows = Json::array();
    for (std::size_t output = 0; output < mix.biases.size(); ++output)
        rows.push_back(floatsToJson(
            std::span(mix.weights).subspan(output * mix.inputs.size(), mix.inputs.size())));
    return {{"kind", nameOf(StageKind::Mix)},
            {"name", mix.name},
            {"inputs", mix.inputs},
            {"weights", rows},
            {"biases", floatsToJson(mix.biases)},
            {"activation", nameOf(mix.activation)}};
}

Json toJson(const Scales& scales) {
    return {
        {"kind", nameOf(StageKind::Scales)}, {"inputs", scales.inputs}, {"sigmas", scales.sigmas}};
}

Json toJson(const Texture& texture) {
    const TextureOptions& options = texture.options;
    Json fields{{"kind", nameOf(StageKind::Texture)},
                {"input", texture.input},
                {"window", options.window},
                {"levels", options.levels},
                {"range", {options.low, options.high}},
                {"distance", options.distance},
                {"directions", options.directions}};
    for (const TextureFeature feature : options.features)
        fields["features"].push_back(nameOf(feature));
    if (!texture.gains.empty())
        fields["gains"] = floatsToJson(texture.gains);
    return fields;
}

std::vector<JsonField> someItems(const JsonField& field, std::size_t most) {
    std::vector<JsonField> items = field.items();
    if (items.empty() || items.size() > most)
        field.refuse(fmt::format("a list of 1 to {}", most));
    return items;
}

void appendFloats(const JsonField& field, std::size_t count, std::vector<float>& values) {
    const std::vector<JsonField> items = field.items();
    if (items.size() != count)
        field.refuse(fmt::format("a list of {}", count));
    for (const JsonField& item : items)
        values.push_back(static_cast<float>(readFloat(item)));
}

int readInteger(const JsonField& field, int lowest, int highest) {
    return static_cast<int>(readWhole(field, lowest, highest));
}

/// Of those that exist so far.
std::vector<int> readPlanes(const JsonField& field, int planes) {
    std::vector<int> numbers;
    for (const JsonField& item : someItems(field, limits::derivedPlanes))
        numbers.push_back(readInteger(item, 0, planes - 1));
    return numbers;
}

Mix readMix(const JsonField& field, int planes) {
    Mix mix{.name = field["name"].text(),
            .inputs = readPlanes(field["inputs"], planes),
            .activation = field["activation"].choice<Activation>()};
    const std::vector<JsonField> rows = someItems(field["weights"], limits::derivedPlanes);
    for (const JsonField& row : rows)
        appendFloats(row, mix.inputs.size(), mix.weights);
    appendFloats(field["biases"], rows.size(), mix.biases);
    return mix;
}

Scales readScales(const JsonField& field, int planes) {
    Scales scales{readPlanes(field["inputs"], planes)};
    for (const JsonField& sigma : someItems(field["sigmas"], limits::derivedPlanes)) {
        if (sigma.number() < 0.1 || sigma.number() > Scales::largestSigma)
            sigma.refuse(fmt::format("from 0.1 to {}", Scales::largestSigma));
        scales.sigmas.push_back(sigma.number());
    }
    return scales;
}

Texture readTexture(const JsonField& field, int planes) {
    Texture texture{readInteger(field["input"], 0, planes - 1)};
    TextureOptions& options = texture.options;
    options.window = readInteger(field["window"], 3, limits::maskSide);
    if (options.window % 2 == 0)
        field["window"].refuse("odd");
    options.levels = readInteger(field["levels"], 2, 256);
    options.distance = readInteger(field["distance"], 1, options.window - 1);
    const std::vector<JsonField> range = field["range"].items();
    if (range.size() != 2 || readFloat(range[0]) >= readFloat(range[1]))
        field["range"].refuse("a low and a higher value");
    options.low = range[0].number();
    options.high = range[1].number();
    options.directions.clear();
    for (const JsonField& direction : someItems(field["directions"], 4)) {
        options.directions.push_back(readInteger(direction, 0, 135));
        if (options.directions.back() % 45 != 0)
            direction.refuse("0, 45, 90 or 135");
    }
    for (const JsonField& feature : someItems(field["features"], names(TextureFeature{}).size()))
        options.features.push_back(feature.choice<TextureFeature>());
    if (field.has("gains"))
        appendFloats(field["gains"], options.features.size(), texture.gains);
    return texture;
}

Layout readLayout(const JsonField& field) {
    constexpr int mostPixels = 4096 * 4096;
    Layout layout{readInteger(field["pixels"], 1, mostPixels),
                  readFloat(field["coarseness"]),
                  readInteger(field["smallest"], 1, mostPixels),
                  {}};
    for (const JsonField& count : someItems(field["groups"], 16))
        layout.groups.push_back(
            readInteger(count, 1, layout.groups.empty() ? mostPixels : layout.groups.back()));
    return layout;
}

Stage readStage(const JsonField& field, int planes) {
    switch (field["kind"].choice<StageKind>()) {
    case StageKind::Mix: return readMix(field, planes);
    case StageKind::Scales: return readScales(field, planes);
    default: return readTexture(field, planes);
    }
}

} // namespace

Json recipeToJson(const Recipe& recipe) {
    Json stages = Json::array();
    for (const Stage& stage : recipe.stages)
        stages.push_back(std::visit([](const auto& each) { return toJson(each); }, stage));
    Json fields{{"bands", recipe.bands}, {"stages", stages}, {"planes", recipe.channels}};
    if (const auto& layout = recipe.layout)
        fields["layout"] = {{"pixels", layout->pixels},
                            {"coarseness", layout->coarseness},
                            {"smallest", layout->smallest},
                            {"groups", layout->groups}};
    return fields;
}

Recipe recipeFromJson(const JsonField& field) {
    Recipe recipe{.bands = readInteger(field["bands"], 1, limits::bands)};
    if (field.has("layout"))
        recipe.layout = readLayout(field["layout"]);
    for (const JsonField& stage : field["stages"].items()) {
        if (recipe.layout && stage["kind"].choice<StageKind>() != StageKind::Mix)
            stage["kind"].refuse("mix in a recipe for layout");
        recipe.stages.push_back(readStage(stage, recipe.planes()));
        if (recipe.planes() > limits::derivedPlanes)
            field["stages"].refuse(fmt::format("of at most {} planes", limits::derivedPlanes));
    }
    recipe.channels = readPlanes(field["planes"], recipe.planes());
    return recipe;
}

} // namespace evofilter
