// Rows of numbers as people type them, or as spreadsheets and programs print them.
#include "core/import/number_table.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace evofilter {
namespace {

using Cells = std::vector<std::string_view>;
using Lines = std::vector<std::string>;
constexpr auto none = std::string_view::npos;

bool has(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != none;
}

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
}

/// For a message: short, and cut between UTF-8 characters.
std::string excerpt(std::string_view text) {
    std::size_t length = 24;
    if (text.size() <= length)
        return std::string(text);
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80)
        --length;
    return std::string(text.substr(0, length)) + "…";
}

std::string withPlainSigns(std::string_view original) {
    std::string text(original);
    for (const auto& [fancy, plain] :
         {std::pair<std::string_view, char>{"−", '-'}, {"–", '-'}, {"×", '*'}, {"\u00A0", ' '}}) {
        for (auto at = text.find(fancy); at != none; at = text.find(fancy, at))
            text.replace(at, fancy.size(), 1, plain);
    }
    return text;
}

std::optional<double> decimalOf(std::string_view cell) {
    std::string text(trimmed(cell));
    std::ranges::replace(text, ',', '.');
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.erase(0, 1);
    if (text.ends_with('f') && has(text, "."))
        text.pop_back();
    return parseNumber<double>(text);
}

std::optional<double> numberOf(std::string_view cell) {
    const auto slash = cell.find('/');
    if (slash == none)
        return decimalOf(cell);
    const auto over = decimalOf(cell.substr(0, slash));
    const auto under = decimalOf(cell.substr(slash + 1));
    return over && under ? std::optional(*over / *under) : std::nullopt;
}

bool isNumber(std::string_view cell) {
    return numberOf(cell).has_value();
}

Cells wordsOf(std::string_view text, std::string_view delimiters) {
    Cells words = splitAt(text, delimiters);
    std::erase(words, "");
    return words;
}

/// Without quotes, and without spaces around a fraction's slash. In CSV with quoted cells, the
/// commas between cells become tabs, which leaves those inside the quotes to be decimal commas.
std::string tidied(std::string_view line, bool quotes) {
    bool inside = false;
    std::string text;
    for (const char c : withPlainSigns(line)) {
        while (c == '/' && text.ends_with(' '))
            text.pop_back();
        if (c == '"')
            inside = !inside;
        else if (c != ' ' || !text.ends_with('/'))
            text += c == ',' && quotes && !inside ? '\t' : c;
    }
    return text;
}

/// Words, and no more numbers than those. A row of numbers with a slip in it is no title.
bool isTitle(std::string_view line) {
    const Cells words = wordsOf(line, " \t,;");
    const auto isWord = [](std::string_view word) {
        return !isNumber(word) && std::ranges::any_of(word, isLetter);
    };
    return std::ranges::count_if(words, isWord) >=
           std::max<std::ptrdiff_t>(1, std::ranges::count_if(words, isNumber));
}

/// Delimiters at the end of a row are dropped, as spreadsheets and C leave them there.
Cells cellsOf(std::string_view row, char delimiter) {
    Cells cells = splitAt(trimmed(row), {&delimiter, 1});
    if (delimiter == ' ')
        std::erase(cells, "");
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

/// Such as "1,024" or "1.024".
bool couldBeThousands(std::string_view cell) {
    const auto mark = cell.find_last_not_of("0123456789");
    const auto first = cell.find_first_not_of("+-");
    return mark != none && has(cell.substr(mark), ",.") && cell.size() == mark + 4 &&
           mark > first && mark - first <= 3 && cell[first] != '0';
}

void requireClearMarks(const std::vector<Cells>& rows, char delimiter) {
    Cells withComma;
    Cells withPoint;
    for (const Cells& row : rows) {
        for (const std::string_view cell : row)
            if (has(cell, ",."))
                (has(cell, ",") ? withComma : withPoint).push_back(cell);
    }
    if (withComma.empty()) {
        // Spreadsheets use semicolons where a comma marks decimals, and so a point thousands.
        if (delimiter == ';' && !withPoint.empty() &&
            std::ranges::all_of(withPoint, couldBeThousands))
            throw Error("Among semicolons, the point in '{}' could mark decimals or thousands. "
                        "Write a decimal comma, or no mark for thousands.",
                        excerpt(withPoint.front()));
        return;
    }
    if (!withPoint.empty())
        throw Error("'{}' has a comma and '{}' a point, so one of them may mark thousands.",
                    excerpt(withComma.front()), excerpt(withPoint.front()));
    if (delimiter != ';' && std::ranges::all_of(withComma, couldBeThousands))
        throw Error("The comma in '{}' could mark decimals or thousands. Write a point or none.",
                    excerpt(withComma.front()));
}

/// The rows, if this delimiter cuts the lines into nothing but numbers, decimal commas allowed.
std::optional<std::vector<Cells>> cutIntoNumbers(const Lines& lines, char delimiter) {
    std::vector<Cells> rows;
    for (const std::string& line : lines) {
        rows.push_back(cellsOf(line, delimiter));
        if (!std::ranges::all_of(rows.back(), [](std::string_view cell) {
                return cell.empty() || (isNumber(cell) && !cell.ends_with(','));
            }))
            return std::nullopt;
    }
    if (std::ranges::none_of(rows, [](const Cells& row) { return row.size() > 1; }))
        return std::nullopt;
    requireClearMarks(rows, delimiter);
    return rows;
}

/// Commas or white space come between the numbers.
Cells cutRow(std::string_view row) {
    const Cells words = wordsOf(row, " \t");
    const auto bare = [](std::string_view word) {
        return word.substr(0, word.find_last_not_of(',') + 1);
    };
    const auto doubtful =
        std::ranges::find_if(words, [&](std::string_view word) { return has(bare(word), ","); });
    if (doubtful != words.end() && !has(row, ".") && std::ranges::all_of(words, isNumber, bare) &&
        (words.size() > 1 || isNumber(*doubtful)))
        throw Error("The comma in '{}' could mark decimals or come between two numbers. Write "
                    "decimal points, or put semicolons between the numbers.",
                    excerpt(bare(*doubtful)));
    Cells cells;
    for (const std::string_view cell : cellsOf(row, ','))
        std::ranges::copy(cell.empty() ? Cells{cell} : wordsOf(cell, " \t"),
                          std::back_inserter(cells));
    return cells;
}

NumberTable numbersOf(const std::vector<Cells>& rows, double factor = 1) {
    NumberTable table;
    for (const Cells& row : rows) {
        std::vector<double> numbers;
        for (const std::string_view cell : row) {
            try {
                numbers.push_back(factor * parseTypedNumber(cell) + 0.0); // never -0
            } catch (const Error& error) {
                throw Error("Row {}, column {}: {}", table.size() + 1, numbers.size() + 1,
                            error.what());
            }
        }
        if (!numbers.empty())
            table.push_back(std::move(numbers));
    }
    return table;
}

NumberTable parsePlain(const Lines& lines) {
    for (const char delimiter : {';', '\t', ' '})
        if (const auto rows = cutIntoNumbers(lines, delimiter))
            return numbersOf(*rows);
    std::vector<Cells> rows;
    for (const std::string& line : lines) {
        // Semicolons end rows, unless they stand between single cells of which one is faulty.
        const Cells pieces = cellsOf(line, ';');
        if (pieces.size() > 1 && std::ranges::any_of(pieces, isNumber))
            rows.push_back(pieces);
        else
            std::ranges::transform(pieces, std::back_inserter(rows), cutRow);
    }
    return numbersOf(rows);
}

/// What is left of the code on one side of a matrix without the calls and types that only hold it.
std::string arithmeticIn(std::string_view code) {
    constexpr auto holders = std::to_array<std::string_view>(
        {"np", "numpy", "torch", "array", "asarray", "matrix", "tensor", "dtype", "float", "int",
         "double", "single", "float32", "float64", "int8", "int16", "int32", "int64"});
    std::string arithmetic;
    for (const std::string_view word : wordsOf(code, " \t\n(),;='")) {
        if (!std::ranges::all_of(splitAt(word, "."), [&](std::string_view part) {
                return std::ranges::count(holders, lowerCase(part)) > 0;
            }))
            arithmetic.append(word).push_back(' ');
    }
    return std::string(trimmed(arithmetic));
}

/// From code such as "1/16 * np.array(" and ", dtype=float) / 2".
double factorAround(std::string_view before, std::string_view after) {
    const std::string first = arithmeticIn(before);
    const std::string last = arithmeticIn(after);
    constexpr double unreadable = std::numeric_limits<double>::quiet_NaN();
    double left = first.empty() ? 1 : -1;
    if (!first.empty() && first != "-")
        left = numberOf(first.substr(0, first.find_last_not_of('*') + 1)).value_or(unreadable);
    double right = last.empty() ? 1 : unreadable;
    if (last.starts_with('*'))
        right = numberOf(last.substr(1)).value_or(unreadable);
    else if (last.starts_with('/') || last.starts_with("./"))
        right = 1 / decimalOf(last.substr(last.find('/') + 1)).value_or(unreadable);
    // A lone apostrophe transposes in MATLAB.
    if (std::ranges::count(after, '\'') % 2 == 1 || !std::isfinite(left * right))
        throw Error("Only a factor or a divisor may stand beside the brackets, not '{}'.",
                    excerpt(trimmed(std::isfinite(left) ? after : before)));
    return left * right;
}

/// As in Python, MATLAB or C.
NumberTable parseBracketed(const Lines& lines) {
    std::string joined;
    for (const std::string& line : lines)
        joined += line + '\n';
    std::string_view text = joined;
    if (const auto equals = text.find('='); equals != none && has(text.substr(equals), "[{"))
        text.remove_prefix(equals + 1);
    const std::string_view opening = has(text, "[{") ? "[{" : "(";
    const std::string_view closing = has(text, "[{") ? "]}" : ")";
    const auto countOf = [&](std::string_view brackets) {
        return std::ranges::count_if(text, [&](char c) { return brackets.find(c) != none; });
    };
    const auto first = text.find_first_of(opening);
    const auto last = text.find_last_of(closing);
    if (countOf(opening) != countOf(closing) || last < first || first == none)
        throw Error("The brackets do not pair up.");
    const double factor = factorAround(text.substr(0, first), text.substr(last + 1));

    // Where each row has its own brackets, a long one may run over several lines.
    const bool nested = countOf(opening) > 1;
    std::string inside(text.substr(first, last - first));
    for (char& c : inside) {
        if (closing.find(c) != none)
            c = ';';
        else if (c == '\n')
            c = nested ? ' ' : ';';
        else if (opening.find(c) != none)
            c = ' ';
    }
    std::vector<Cells> rows;
    for (std::string_view row : splitAt(inside, ";"))
        rows.push_back(cutRow(row.substr(nested && row.starts_with(',') ? 1 : 0)));
    return numbersOf(rows, factor);
}

/// Brackets in a title, such as "Gain [dB]", hold no matrix.
bool opensMatrix(std::string_view line) {
    if (trimmed(line).starts_with('('))
        return std::ranges::none_of(line, isLetter) || !isTitle(line);
    const auto bracket = line.find_last_of("[{");
    if (bracket == none)
        return false;
    const Cells inside = wordsOf(line.substr(bracket + 1), " \t,;]}");
    return inside.empty() || isNumber(inside.front()) || !isTitle(line);
}

} // namespace

std::vector<std::string_view> splitAt(std::string_view text, std::string_view delimiters) {
    Cells pieces;
    for (auto end = text.find_first_of(delimiters); end != none;
         end = text.find_first_of(delimiters)) {
        pieces.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(trimmed(text));
    return pieces;
}

double parseTypedNumber(std::string_view text) {
    if (trimmed(text).empty())
        throw Error("A number is missing.");
    const auto number = numberOf(withPlainSigns(text));
    if (!number || std::isnan(*number))
        throw Error("'{}' is not a number.", excerpt(text));
    if (std::abs(*number) > std::numeric_limits<float>::max())
        throw Error("'{}' is too large.", excerpt(text));
    return *number;
}

double parseNumberFor(std::string_view what, std::string_view text) {
    try {
        return parseTypedNumber(text);
    } catch (const Error& error) {
        throw Error("The {}: {}", excerpt(what), error.what());
    }
}

NumberTable parseNumberTable(const Lines& lines) {
    const bool quotes = std::ranges::any_of(lines, [](const std::string& line) {
        const Cells pieces = splitAt(line, "\"");
        return pieces.size() > 2 && isNumber(pieces[1]) && has(line, ",") && !has(line, ";\t") &&
               (pieces.size() == 3 || has(pieces[2], ","));
    });
    Lines rows;
    for (const std::string& original : lines) {
        std::string line = tidied(original, quotes);
        if (wordsOf(line, " \t,;`").empty()) // Three backticks close a block in Markdown.
            continue;
        if (!rows.empty() || opensMatrix(line) || !isTitle(line))
            rows.push_back(std::move(line));
    }
    return std::ranges::any_of(rows, opensMatrix) ? parseBracketed(rows) : parsePlain(rows);
}

} // namespace evofilter
