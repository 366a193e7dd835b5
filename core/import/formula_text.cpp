// A text that holds a program's formula, and how to tell it from a mask.
#include "core/import/formula_text.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/import/mask_text.h"
#include "core/import/number_table.h"
#include "core/program/formula.h"

#include <algorithm>

namespace evofilter {
namespace {

std::string withoutComments(std::string_view text) {
    std::string code;
    for (const std::string_view line : splitAt(withoutByteOrderMark(text), "\r\n"))
        code.append(line.substr(0, std::min(line.find('#'), line.find("//")))).push_back('\n');
    return std::string(trimmed(code));
}

/// Also with a side that does not exist, as in `median9`. A mask may hold `sqrt(2)`.
bool isFormulaWord(std::string_view word) {
    const Op op = fromName<Op>(word).value_or(Op::Constant);
    const auto stem = [](std::string_view name) {
        return name.substr(0, name.find_last_not_of("0123456789") + 1);
    };
    return (arity(op) > 0 && op != Op::Sqrt) ||
           std::ranges::any_of(imageInputs,
                               [&](const Input& input) { return stem(word) == stem(input.name); });
}

/// The name that a matrix is assigned to does not count.
bool hasFormulaWord(std::string_view code) {
    if (const auto sign = code.find_first_of("=<>"); sign != std::string::npos && code[sign] == '=')
        code.remove_prefix(sign);
    std::string words = lowerCase(code);
    std::ranges::replace_if(
        words, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_'; },
        ' ');
    return std::ranges::any_of(wordsOf(words), isFormulaWord);
}

/// Such as `medain3 * 2`, in which every name is misspelt.
bool isArithmeticOnNames(std::string_view code) {
    return code.find_first_of("\n=[{") == std::string::npos &&
           code.find_first_of("*+<>") != std::string::npos &&
           lowerCase(code).find_first_of("abcdfghijklmnopqrstuvwxyz") != std::string::npos;
}

/// A title may have such a word. One number under a line of words is rather a formula's end.
bool isMatrix(std::string_view text) {
    try {
        return parseMaskText(text).masks.front().size.taps() > 1;
    } catch (const Error&) {
        return false;
    }
}

bool beginsWithTitle(std::string_view code) {
    const auto end = code.find('\n');
    return end != std::string::npos && code.find_first_of("([<>+*/") > end;
}

} // namespace

Program parseFormulaText(std::string_view text) {
    if (text.size() > longestMaskText || text.find('\0') != std::string::npos)
        return {};
    const std::string code = withoutComments(text);
    if (!(hasFormulaWord(code) || isArithmeticOnNames(code)) || isMatrix(text))
        return {};
    Program program;
    try {
        program = parseFormula(code);
    } catch (const Error&) {
        if (!beginsWithTitle(code))
            throw;
    }
    if (reachesOf(program)[inputIndex(Statistic::Linear)] >= 0)
        throw Error("The formula reads 'linear', the output of a learnt mask, and only a filter "
                    "file holds that mask.");
    return program;
}

} // namespace evofilter
