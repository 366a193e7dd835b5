// Rows of numbers as people type them, or as spreadsheets and programs print them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace evofilter {

using NumberTable = std::vector<std::vector<double>>;

/// Such as "-0.25", "0,25", "2.5e-1", "0.25f" or "1/4". Throws an Error unless it is one number
/// within the range of a 32-bit float.
double parseTypedNumber(std::string_view text);

/// The same, with an Error that says what the number is for.
double parseNumberFor(std::string_view what, std::string_view text);

/// From lines without comments, which may start with a title. Rows may differ in length.
/// Throws an Error if a cell is no number, or if the text can be read in two ways.
NumberTable parseNumberTable(const std::vector<std::string>& lines);

/// The pieces between any of the delimiters, trimmed, empty ones included.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view delimiters);

} // namespace evofilter
