// Opens a filter from whatever a user has: tells the formats apart, and completes a bare mask.
#include "core/import/open_filter.h"

#include "core/base/files.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "core/filter/bare_mask.h"
#include "core/filter/filter_json.h"
#include "core/formats/npy.h"
#include "core/import/formula_text.h"
#include "core/import/mask_array.h"
#include "core/import/mask_edits.h"
#include "core/import/mask_yaml.h"

#include <nlohmann/json.hpp>

namespace evofilter {
namespace {

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// A matrix in C also opens with a brace, but goes on with another or with a number.
bool isJsonObject(std::string_view text) {
    text = trimmed(withoutByteOrderMark(text));
    if (!text.starts_with('{'))
        return false;
    text = trimmed(text.substr(1));
    return text.empty() || text.starts_with('"') || text.starts_with('}');
}

ColourModel colourOf(const MaskText& text) {
    const std::size_t count = text.masks.size();
    if (count != 1 && count != 3 && count != 9)
        throw Error("It has {} masks, and a filter has 1, 3 or 9.", count);
    if (text.colour)
        return *text.colour;
    if (count == 1)
        return ColourModel::Shared;
    return count == 9 || has(text.names.front(), " to ") ? ColourModel::Mixing
                                                         : ColourModel::PerChannel;
}

ValueRange rangeOf(const MaskText& text, std::size_t side, const FromTo<double>& clip) {
    if (!text.depth) {
        if (text.white || clip)
            throw Error("'white' and 'clip' need a line such as '# depth: uint8'.");
        return anyRange;
    }
    ValueRange range = nominalRange((*text.depth)[side]);
    if (text.white)
        range.scale = (*text.white)[side];
    if (clip) {
        range.low = clip->front();
        range.high = clip->back();
    }
    return range;
}

Filter filterOf(MaskText text, Program program = {}) {
    Filter filter{.masks = std::vector(text.masks.size(), Mask{.weights = {0}}),
                  .source = rangeOf(text, 0, text.sourceClip),
                  .target = rangeOf(text, 1, text.targetClip),
                  .colour = colourOf(text),
                  .linearLight = text.linearLight,
                  .program = std::move(program)};
    // The filter file's rules are the one definition of a filter that makes sense.
    const auto checked = [](const Filter& any) {
        return filterFromJson(JsonField(filterToJson({.filter = any}))).filter;
    };
    // withMaskText turns the masks, so only the program is turned here.
    filter = checked(text.rows == RowOrder::BottomUp ? upsideDown(filter) : filter);
    for (std::size_t mask = 0; mask < text.names.size(); ++mask)
        if (text.names[mask].empty())
            text.names[mask] = maskName(filter, mask);
    filter = checked(withMaskText(filter, 0, text));
    filter.trainedOn.rows = text.rowOrder();
    return filter;
}

Filter parseFilter(std::string_view bytes) {
    if (bytes.starts_with(npySignature))
        return filterOf(parseMaskArray(bytes));
    if (has(bytes, "opencv-matrix"))
        return filterOf(parseMaskYaml(bytes));
    // Its rows would pass for a mask, without their divisor and bias.
    if (has(bytes, "coefdata"))
        throw Error("A .coe file cannot be opened. Use the filter file that it was made from.");
    Program program = parseFormulaText(bytes);
    if (program.empty())
        return filterOf(parseMaskText(bytes));
    MaskText comments = parseMaskComments(bytes);
    comments.masks = {{.weights = {1}}};
    comments.names = {""};
    return filterOf(std::move(comments), std::move(program));
}

} // namespace

FilterFile parseAnyFilter(std::string_view bytes, std::string_view name) {
    if (isJsonObject(bytes) || has(bytes, R"("format":)"))
        return parseFilterFile(bytes, name);
    try {
        return {.filter = parseFilter(bytes)};
    } catch (const Error& error) {
        throw Error("Cannot read the filter '{}': {}", name, error.what());
    }
}

FilterFile loadAnyFilter(const std::filesystem::path& path) {
    return parseAnyFilter(readFile(path), path.string());
}

bool isMeantAsFilter(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension != "json" && extension != "npy")
        return std::ranges::count(filterExtensions, extension) > 0;
    if (std::error_code unreadable; file_size(path, unreadable) > longestMaskText)
        return false;
    try {
        const std::string bytes = readFile(path);
        return extension == "json" ? !has(bytes, "\"evofilter-project\"")
                                   : !parseMaskArray(bytes).masks.empty();
    } catch (const Error&) {
        return false;
    }
}

} // namespace evofilter
