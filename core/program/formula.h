// Programs as text, such as `select(p * (1 - p), p, median5)`.
#pragma once

#include "core/program/program.h"

#include <string>

namespace evofilter {

/// Parses back to the same nodes.
std::string formatFormula(Tree tree);

/// Such as "median3[1,0]", "0.25" or "max".
std::string formatNode(const Node& node);

/// Throws an Error that says what is wrong and at which character.
Program parseFormula(std::string_view text);

} // namespace evofilter
