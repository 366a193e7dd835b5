// Masks as text: sorts the lines into notes and rows, and checks the shape of the rows.
#include "core/filter/mask_text.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/filter/integer_mask.h"
#include "core/filter/number_table.h"

#include <algorithm>

namespace evofilter {
namespace {

/// Room for the most weights that a filter can have, at full precision.
constexpr std::size_t longestText = std::size_t{64} * limits::filterWeights;

struct Block {
    std::string name{};
    std::vector<std::string> lines{};
    std::optional<double> bias{};
};

/// Without the quotes and empty cells that a spreadsheet puts around a note.
std::string_view bare(std::string_view note) {
    constexpr std::string_view padding = " \t\",;#";
    note.remove_prefix(std::min(note.size(), note.find_first_not_of(padding)));
    return note.substr(0, note.find_last_not_of(padding) + 1);
}

double numberFor(std::string_view key, std::string_view value) {
    try {
        return parseTypedNumber(value);
    } catch (const Error& error) {
        throw Error("The {}: {}", key, error.what());
    }
}

int divisorOf(std::string_view value) {
    const double divisor = numberFor("divisor", value);
    if (divisor < 1 || divisor > largestDivisor || divisor != std::floor(divisor))
        throw Error("The divisor must be a whole number from 1 to {}, not {}.", largestDivisor,
                    divisor);
    return static_cast<int>(divisor);
}

/// Returns whether the note is one that we know, such as "bias: 12".
bool readNote(std::string_view note, bool comment, std::vector<Block>& blocks, MaskText& text) {
    const auto end = std::min(note.size(), note.find_first_of(comment ? ":=" : ":= \t,;"));
    const std::string key = lowerCase(trimmed(note.substr(0, end)));
    std::string_view value = note.substr(end);
    value.remove_prefix(std::min(value.size(), value.find_first_not_of(":= \t,;")));
    if (key == "bias") {
        if (blocks.back().bias)
            throw Error("One mask has two biases.");
        blocks.back().bias = numberFor(key, value);
    } else if (key == "divisor") {
        text.divisor = divisorOf(value);
    } else if (comment && key == "mask") {
        if (!blocks.back().name.empty() && !blocks.back().lines.empty())
            blocks.emplace_back();
        blocks.back().name = value;
    } else if (comment && key == "border") {
        text.border = fromName<Border>(lowerCase(value));
        if (!text.border)
            throw Error("The border must be {}.", alternatives(names(Border{})));
    } else if (comment && key == "output" && value.starts_with("floor(")) {
        const bool addsNothing = value.find("+ 0)") != std::string_view::npos;
        text.rounding = addsNothing && text.divisor > 1 ? Rounding::Truncate : Rounding::Nearest;
    } else {
        return false;
    }
    return true;
}

void requireSide(std::size_t side, std::string_view what) {
    if (side > limits::maskSide)
        throw Error("The matrix has {} {}, and a mask has at most {}.", side, what,
                    limits::maskSide);
    if (side % 2 == 0)
        throw Error("The matrix has {} {}, an even number, so it has no centre. Add zeros on one "
                    "side, or remove any numbers that only label the {}.",
                    side, what, what == "rows" ? "columns" : "rows");
}

Mask maskOf(const Block& block) {
    const NumberTable rows = parseNumberTable(block.lines);
    if (rows.empty())
        throw Error("The text has no rows of numbers.");
    const std::size_t width = rows.front().size();
    Mask mask{.size = {static_cast<int>(width), static_cast<int>(rows.size())},
              .bias = block.bias.value_or(0)};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].size() != width)
            throw Error("The rows differ in length: row 1 has {} and row {} has {}.", width,
                        row + 1, rows[row].size());
        mask.weights.insert(mask.weights.end(), rows[row].begin(), rows[row].end());
    }
    requireSide(rows.size(), "rows");
    requireSide(width, "columns");
    return mask;
}

} // namespace

MaskText parseMaskText(std::string_view text) {
    if (text.size() > longestText)
        throw Error("The text is far too long for a mask.");
    if (text.find('\0') != std::string_view::npos)
        throw Error("This is not UTF-8 text.");
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; text.starts_with(byteOrderMark))
        text.remove_prefix(byteOrderMark.size());

    MaskText result;
    std::vector<Block> blocks(1);
    for (const std::string_view line : splitAt(text, "\r\n")) {
        const auto comment = std::min({line.size(), line.find('#'), line.find("//")});
        const std::string_view row = line.substr(0, comment);
        if (!bare(row).empty() && !readNote(bare(row), false, blocks, result))
            blocks.back().lines.emplace_back(row);
        readNote(bare(line.substr(comment)), true, blocks, result);
    }
    for (const Block& block : blocks) {
        result.masks.push_back(maskOf(block));
        result.names.push_back(block.name);
    }
    return result;
}

} // namespace evofilter
