// A program as a short list of assignments, for C, GLSL and Python alike.
#pragma once

#include "core/filter/filter.h"

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace evofilter {

/// How a language writes things. All define the functions limited, divided, above, root and choose.
struct Spelling {
    /// Format patterns: for a number, and for a name and its value.
    std::string_view constant;
    std::string_view assignment;
    std::string_view min;
    std::string_view max;
    std::string_view abs;
};

/// Assigns each terminal once, with what `read` gives for it, then parts that would make a line too
/// long, and lastly `value`.
std::string formatListing(Tree tree, const Spelling& spelling,
                          const std::function<std::string(const Node&)>& read);

/// Always with a point or an exponent, and with the digits that give the same float.
std::string floatLiteral(double value);

/// The formula on lines that begin with `prefix`.
std::string formulaComment(Tree tree, std::string_view prefix);

struct Definition {
    std::string name;
    std::string text;
};

/// The functions that `code` calls, directly or not. Each may call only those before it.
std::string definitionsFor(std::string_view code, std::span<const Definition> definitions);

/// Whether `p` and the statistics are those of luma, for an input in colour.
inline bool readsLuma(const Filter& filter) {
    return outputChannels(filter, 3) == 1;
}

/// 0 to 2 for the inputs red, green and blue.
inline std::optional<int> colourOf(const Input& input) {
    if (!input.isPixel() || input.statistic == Statistic::Value)
        return std::nullopt;
    return static_cast<int>(input.statistic) - static_cast<int>(Statistic::Red);
}

/// Without its side, such as "median".
inline std::string_view statisticName(const Input& input) {
    return input.name.substr(0, input.name.find_first_of("357"));
}

} // namespace evofilter
