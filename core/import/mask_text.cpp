// Masks as text: sorts the lines into notes and rows, and checks the shape of the rows.
#include "core/import/mask_text.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/filter/integer_mask.h"
#include "core/import/number_table.h"

#include <algorithm>

namespace evofilter {
namespace {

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

int divisorOf(std::string_view value) {
    const double divisor = parseNumberFor("divisor", value);
    if (divisor < 1 || divisor > largestDivisor || divisor != std::floor(divisor))
        throw Error("The divisor must be a whole number from 1 to {}, not {}.", largestDivisor,
                    divisor);
    return static_cast<int>(divisor);
}

/// Goes by the first word, since an explanation may follow.
template <Named Enum>
Enum choiceOf(std::string_view key, std::string_view value) {
    const auto choice = fromName<Enum>(lowerCase(splitAt(value, " \t").front()));
    if (!choice)
        throw Error("The {} must be {}.", key, alternatives(names(Enum{})));
    return *choice;
}

bool truthOf(std::string_view key, std::string_view value) {
    const std::string word = lowerCase(splitAt(value, " \t").front());
    if (word != "yes" && word != "no")
        throw Error("After '{}' comes yes or no.", key);
    return word == "yes";
}

auto fromTo(std::string_view key, std::string_view value, auto read) {
    constexpr std::string_view to = " to ";
    const auto at = value.find(to);
    const auto first = read(key, trimmed(value.substr(0, at)));
    return std::array{first, at == std::string_view::npos
                                 ? first
                                 : read(key, trimmed(value.substr(at + to.size())))};
}

/// Octave and people also say how many rows there are, or what they stand for.
bool namesAnOrder(std::string_view value) {
    return value.starts_with("top") || value.starts_with("bottom") || value.starts_with("unstated");
}

/// The comments on the whole filter. Any that we do not know is only for people.
void readUsage(std::string_view key, std::string_view value, MaskText& text) {
    if (key == "border")
        text.border = choiceOf<Border>(key, value);
    else if (key == "colour" || key == "color")
        text.colour = choiceOf<ColourModel>(key, value);
    else if (key == "rows" && namesAnOrder(lowerCase(value)))
        text.rows = choiceOf<RowOrder>(key, value);
    else if (key == "linear light")
        text.linearLight = truthOf(key, value);
    else if (key == "depth")
        text.depth = fromTo(key, value, choiceOf<Depth>);
    else if (key == "white")
        text.white = fromTo(key, value, parseNumberFor);
    else if (key == "clip")
        text.targetClip = fromTo(key, value, parseNumberFor);
    else if (key == "source clip")
        text.sourceClip = fromTo(key, value, parseNumberFor);
    else if (key == "output" && value.starts_with("floor("))
        text.rounding = value.find("+ 0)") != std::string_view::npos && text.divisor > 1
                            ? Rounding::Truncate
                            : Rounding::Nearest;
}

/// Returns whether the note is a bias or a divisor, which need not be in a comment.
bool readNote(std::string_view note, bool comment, std::vector<Block>& blocks, MaskText& text) {
    const auto end = std::min(note.size(), note.find_first_of(comment ? ":=" : ":= \t,;"));
    const std::string key = lowerCase(trimmed(note.substr(0, end)));
    std::string_view value = note.substr(end);
    value.remove_prefix(std::min(value.size(), value.find_first_not_of(":= \t,;")));
    if (key == "bias") {
        if (blocks.back().bias)
            throw Error("One mask has two biases.");
        blocks.back().bias = parseNumberFor(key, value);
    } else if (key == "divisor") {
        text.divisor = divisorOf(value);
    } else if (comment && key == "mask") {
        if (!blocks.back().name.empty() && !blocks.back().lines.empty())
            blocks.emplace_back();
        blocks.back().name = value;
    } else if (comment) {
        readUsage(key, value, text);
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
    Mask mask{.bias = block.bias.value_or(0)};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].size() != width)
            throw Error("The rows differ in length: row 1 has {} and row {} has {}.", width,
                        row + 1, rows[row].size());
        mask.weights.insert(mask.weights.end(), rows[row].begin(), rows[row].end());
    }
    mask.size = checkedMaskSize(width, rows.size());
    return mask;
}

/// The line's length if it has none. A spreadsheet's error value is a cell, not a comment.
std::size_t commentStart(std::string_view line) {
    const auto start = std::min({line.size(), line.find('#'), line.find("//")});
    for (const char* error : {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"})
        if (line.substr(start).starts_with(error))
            return line.size();
    return start;
}

/// Puts the notes on the whole filter into `result`.
std::vector<Block> blocksOf(std::string_view text, MaskText& result) {
    if (text.find('\0') != std::string_view::npos)
        throw Error("This is not UTF-8 text.");
    if (text.size() > longestMaskText)
        throw Error("The text is far too long for a mask.");
    std::vector<Block> blocks(1);
    for (const std::string_view line : splitAt(withoutByteOrderMark(text), "\r\n")) {
        const std::size_t comment = commentStart(line);
        const std::string_view row = line.substr(0, comment);
        if (!bare(row).empty() && !readNote(bare(row), false, blocks, result))
            blocks.back().lines.emplace_back(row);
        readNote(bare(line.substr(comment)), true, blocks, result);
    }
    return blocks;
}

} // namespace

MaskText parseMaskText(std::string_view text) {
    MaskText result;
    for (const Block& block : blocksOf(text, result)) {
        result.masks.push_back(maskOf(block));
        result.names.push_back(block.name);
    }
    return result;
}

MaskText parseMaskComments(std::string_view text) {
    MaskText result;
    blocksOf(text, result);
    return result;
}

MaskSize checkedMaskSize(std::size_t columns, std::size_t rows) {
    requireSide(rows, "rows");
    requireSide(columns, "columns");
    return {static_cast<int>(columns), static_cast<int>(rows)};
}

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

} // namespace evofilter
