// The filter file: versioned JSON that holds a filter and how it was made.
#include "core/filter/filter_file.h"

#include "core/base/files.h"
#include "core/filter/bare_mask.h"
#include "core/filter/filter_json.h"
#include "core/filter/integer_mask.h"
#include "core/filter/recipe_json.h"
#include "core/program/formula.h"

#include <nlohmann/json.hpp>

namespace evofilter {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view formatName = "evofilter";
/// Goes up whenever an older program would misread a new file.
constexpr int formatVersion = 1;

/// Of a Mask or an IntegerMask.
Json maskToJson(const auto& mask) {
    Json rows = Json::array();
    for (auto row = mask.weights.begin(); row < mask.weights.end(); row += mask.size.width)
        rows.push_back(std::vector(row, row + mask.size.width));
    return {{"weights", rows}, {"bias", mask.bias}};
}

std::vector<JsonField> readSide(const JsonField& field, std::string_view what) {
    auto items = field.items();
    if (!isMaskSide(std::ssize(items)))
        field.refuse(fmt::format("an odd number of {}, up to {}", what, limits::maskSide));
    return items;
}

Mask readMask(const JsonField& field, const Filter& filter) {
    const int divisor = filter.divisor;
    const auto rows = readSide(field["weights"], "rows");
    const auto width = readSide(rows.front(), "weights").size();
    Mask mask{.size = {static_cast<int>(width), static_cast<int>(rows.size())}};
    for (const JsonField& row : rows) {
        const auto weights = row.items();
        if (weights.size() != width)
            row.refuse(fmt::format("a list of {} like the first row", width));
        for (const JsonField& weight : weights)
            mask.weights.push_back(
                divisor > 0 ? readWhole(weight, -largestWholeWeight, largestWholeWeight) / divisor
                            : readFloat(weight));
    }
    mask.bias = divisor > 0
                    ? realBias(readWhole(field["bias"], -largestWholeBias, largestWholeBias),
                               divisor, filter.target.scale / filter.source.scale)
                    : readFloat(field["bias"]);
    return mask;
}

Json toJson(const ValueRange& range) {
    if (range == anyRange)
        return {};
    return {{"depth", nameOf(range.depth)},
            {"scale", range.scale},
            {"clip", range.clips() ? Json{range.low, range.high} : Json()}};
}

ValueRange readRange(const JsonField& field) {
    ValueRange range{.depth = field["depth"].choice<Depth>(), .scale = readFloat(field["scale"])};
    if (range.scale < std::numeric_limits<float>::min())
        field["scale"].refuse("greater than 0");

    const JsonField clip = field["clip"];
    const ValueRange whole = nominalRange(range.depth);
    if (clip.isNull() && !whole.clips())
        return range;
    const auto ends = clip.items();
    if (ends.size() != 2)
        clip.refuse("a low and a high limit");
    range.low = readFloat(ends[0]);
    range.high = readFloat(ends[1]);
    if (range.low < whole.low)
        ends[0].refuse(fmt::format("at least {}", whole.low));
    if (range.high > whole.high)
        ends[1].refuse(fmt::format("at most {}", whole.high));
    if (range.high <= range.low)
        ends[1].refuse("above the low limit");
    return range;
}

/// JSON has no infinity, so the PSNR of an exact match is written as null.
Json toJson(const Scores& scores) {
    if (const auto& confusion = scores.confusion)
        return {{"accuracy", confusion->accuracy()},
                {"f1", confusion->meanF1()},
                {"confusion", confusion->counts}};
    Json fields{{"mae", scores.mae}, {"rmse", scores.rmse}, {"psnr", scores.psnr}};
    if (scores.ssim)
        fields["ssim"] = *scores.ssim;
    return fields;
}

Confusion readConfusion(const JsonField& field, std::size_t classes) {
    Confusion confusion;
    for (const JsonField& row : field.items()) {
        std::vector<double>& counts = confusion.counts.emplace_back();
        for (const JsonField& count : row.items())
            counts.push_back(readWhole(count, 0, std::int64_t{1} << 53));
        if (counts.size() != classes)
            row.refuse("a count for each class");
    }
    if (confusion.counts.size() != classes)
        field.refuse("a row for each class");
    return confusion;
}

Scores readScores(const JsonField& field, const Filter& filter) {
    if (!filter.classes.empty())
        return {.confusion = readConfusion(field["confusion"], filter.classes.size())};
    const JsonField psnr = field["psnr"];
    return {.mae = field["mae"].number(),
            .rmse = field["rmse"].number(),
            .psnr = psnr.isNull() ? std::numeric_limits<double>::infinity() : psnr.number(),
            .ssim = field.has("ssim") ? std::optional(field["ssim"].number()) : std::nullopt};
}

void checkMasks(const Filter& filter, const JsonField& field) {
    const std::size_t count = filter.masks.size();
    const std::size_t bands = filter.bands;
    if (const std::size_t classes = filter.classes.size(); classes > 0 && count != classes * bands)
        field.refuse(
            fmt::format("a list of {} masks, one for each class and channel", classes * bands));
    if (filter.colour == ColourModel::Mixing && filter.classes.empty() && count != bands &&
        count != 3 * bands)
        field.refuse(fmt::format("a list of {} or {} masks, for mixing", bands, 3 * bands));
    if (filter.colour == ColourModel::PerChannel && count != 3)
        field.refuse("a list of three masks, one for each channel");
    if (filter.colour <= ColourModel::Luma && count != 1)
        field.refuse("a list of one mask");
    const MaskSize size = filter.masks.front().size;
    if (std::ranges::count(filter.masks, size, &Mask::size) != std::ssize(filter.masks))
        field.refuse("masks of one size");
    if (count * size.taps() > limits::filterWeights)
        field.refuse(fmt::format("at most {} weights in all", limits::filterWeights));
}

void readDivision(const JsonField& root, Filter& filter) {
    if (!root.has("divisor"))
        return;
    filter.divisor = static_cast<int>(readWhole(root["divisor"], 1, largestDivisor));
    if (root.has("rounding"))
        filter.rounding = root["rounding"].choice<Rounding>();
    if (filter.colour == ColourModel::Luma)
        root["colour"].refuse("shared, per-channel or mixing in a filter with a divisor");
    if (filter.linearLight)
        root["linear_light"].refuse("false in a filter with a divisor");
    if (filter.source.depth == Depth::Float32)
        root["source"]["depth"].refuse("uint8 or uint16 in a filter with a divisor");
    if (filter.target.depth != Depth::Float32 && filter.target.scale != filter.source.scale)
        root["target"]["scale"].refuse("that of the source in a filter with a divisor");
}

void readProgram(const JsonField& root, Filter& filter) {
    filter.program = parseFormula(root["program"].text());
    if (filter.colour == ColourModel::Luma)
        root["colour"].refuse("shared, per-channel or mixing in a filter with a program");
    if (filter.linearLight)
        root["linear_light"].refuse("false in a filter with a program");
    if (filter.divisor > 0)
        root["divisor"].refuse("left out of a filter with a program");
    if (!filter.classes.empty())
        root["classes"].refuse("left out of a filter with a program");
    requireChannels(filter.program, filter.channels ? filter.bands : 0);
}

void readChannels(const JsonField& root, Filter& filter) {
    filter.channels = SharedRecipe(recipeFromJson(root["channels"]));
    filter.bands = static_cast<int>(filter.channels->channels.size());
    if (filter.colour != ColourModel::Mixing)
        root["colour"].refuse("mixing in a filter with channels");
    if (filter.linearLight)
        root["linear_light"].refuse("false in a filter with channels");
    if (filter.divisor > 0)
        root["divisor"].refuse("left out of a filter with channels");
    if (isBare(filter))
        root["target"].refuse("a range in a filter with channels");
}

std::vector<Label> readClasses(const JsonField& field, Depth depth) {
    std::vector<Label> classes;
    for (const JsonField& item : field.items()) {
        const std::optional<Label> label = parseLabel(item.text());
        const auto fits = [&](float sample) {
            return depth == Depth::Float32 ||
                   (sample >= 0 && sample <= nominalScale(depth) && sample == std::floor(sample));
        };
        if (!label || !std::ranges::all_of(label->samples, fits) ||
            std::ranges::count(classes, *label) > 0)
            item.refuse("a value of the target that no other class has, such as 255 or 0,128,255");
        classes.push_back(*label);
    }
    if (classes.size() < 2 || classes.size() > limits::classes)
        field.refuse(fmt::format("a list of 2 to {}", limits::classes));
    return classes;
}

Json toJson(const SourceTraits& traits) {
    Json fields{{"rows", nameOf(traits.rows)}};
    for (const auto& [low, high, highest] : traits.levels)
        fields["levels"].push_back({{"low", low}, {"high", high}, {"highest", highest}});
    if (!traits.wavelengths.empty())
        fields["wavelengths"] = traits.wavelengths;
    if (!traits.bandNames.empty())
        fields["band_names"] = traits.bandNames;
    return fields;
}

SourceTraits readTraits(const JsonField& field) {
    const auto items = [&](const std::string& key) {
        return field.has(key) ? field[key].items() : std::vector<JsonField>();
    };
    SourceTraits traits{.rows = field["rows"].choice<RowOrder>()};
    for (const JsonField& item : items("levels"))
        traits.levels.push_back(
            {item["low"].number(), item["high"].number(), item["highest"].number()});
    for (const JsonField& item : items("wavelengths"))
        traits.wavelengths.push_back(item.number());
    for (const JsonField& item : items("band_names"))
        traits.bandNames.push_back(item.text());
    return traits;
}

Filter readFilter(const JsonField& root) {
    Filter filter;
    if (root.has("colour"))
        filter.colour = root["colour"].choice<ColourModel>();
    filter.linearLight = root.has("linear_light") && root["linear_light"].truth();
    filter.border = root["border"].choice<Border>();
    const bool bare = root["source"].isNull() && root["target"].isNull();
    filter.source = bare ? anyRange : readRange(root["source"]);
    filter.target = bare ? anyRange : readRange(root["target"]);
    readDivision(root, filter);
    if (root.has("channels") || root.has("classes"))
        readChannels(root, filter);
    if (root.has("classes"))
        filter.classes = readClasses(root["classes"], filter.target.depth);
    for (const JsonField& mask : root["masks"].items())
        filter.masks.push_back(readMask(mask, filter));
    checkMasks(filter, root["masks"]);
    if (filter.channels && filter.channels->layout &&
        (filter.classes.empty() || filter.masks.front().size.taps() > 1))
        root["masks"].refuse("the 1 x 1 masks of a classifier, in a filter with layout");
    if (root.has("program"))
        readProgram(root, filter);
    if (root.has("trained_on"))
        filter.trainedOn = readTraits(root["trained_on"]);
    return filter;
}

} // namespace

Json realMaskToJson(const Mask& mask) {
    return maskToJson(mask);
}

Mask realMaskFromJson(const JsonField& field) {
    return readMask(field, {});
}

FilterFile filterFromJson(const JsonField& root) {
    requireFormat(root, "filter", formatName, formatVersion);
    FilterFile file{.filter = readFilter(root)};
    if (root.has("settings"))
        file.settings = root["settings"].texts();
    if (root.has("scores"))
        file.scores = readScores(root["scores"], file.filter);
    return file;
}

Json filterToJson(const FilterFile& file) {
    Json document{{"format", formatName}, {"version", formatVersion}};
    if (!file.filter.program.empty())
        document["program"] = formatFormula(file.filter.program);
    for (const Label& label : file.filter.classes)
        document["classes"].push_back(formatLabel(label));
    for (const Mask& mask : file.filter.masks)
        document["masks"].push_back(file.filter.divisor > 0
                                        ? maskToJson(integerMask(file.filter, mask))
                                        : maskToJson(mask));
    if (file.filter.divisor > 0) {
        document["divisor"] = file.filter.divisor;
        document["rounding"] = nameOf(file.filter.rounding);
    }
    document["colour"] = nameOf(file.filter.colour);
    document["linear_light"] = file.filter.linearLight;
    document["border"] = nameOf(file.filter.border);
    document["source"] = toJson(file.filter.source);
    document["target"] = toJson(file.filter.target);
    if (file.filter.trainedOn != SourceTraits())
        document["trained_on"] = toJson(file.filter.trainedOn);
    if (!file.settings.empty())
        document["settings"] = file.settings;
    if (file.scores)
        document["scores"] = toJson(*file.scores);
    if (file.filter.channels)
        document["channels"] = recipeToJson(*file.filter.channels);
    return document;
}

std::string formatFilterFile(const FilterFile& file) {
    return formatJson(filterToJson(file));
}

FilterFile parseFilterFile(std::string_view text, std::string_view name) {
    try {
        const Json document = parseJson(text);
        return filterFromJson(JsonField(document));
    } catch (const Error& error) {
        throw Error("Cannot read the filter '{}': {}", name, error.what());
    }
}

FilterFile loadFilterFile(const std::filesystem::path& path) {
    return parseFilterFile(readFile(path), path.string());
}

void requireNothingButAFilter(const std::filesystem::path& path) {
    if (std::error_code unreadable;
        !is_regular_file(path, unreadable) || is_empty(path, unreadable))
        return;
    const Json document = Json::parse(readFile(path), nullptr, false);
    if (!document.is_object() || document.value("format", Json()) != formatName)
        throw UsageError(
            "'{}' is not a filter file, and would be overwritten. Choose another output.",
            path.string());
}

void saveFilterFile(const std::filesystem::path& path, const FilterFile& file) {
    const std::string text = formatFilterFile(file);
    // A file that could not be read back must not replace one that can.
    try {
        filterFromJson(JsonField(parseJson(text)));
    } catch (const Error& error) {
        throw Error("Cannot write '{}': {}", path.string(), error.what());
    }
    writeFile(path, text);
}

} // namespace evofilter
