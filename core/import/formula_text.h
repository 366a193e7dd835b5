// A text that holds a program's formula, and perhaps comments.
#pragma once

#include "core/program/program.h"

namespace evofilter {

/// Empty if the text is not meant as a formula, which takes a word of that language. Throws an
/// Error for a formula with a mistake.
Program parseFormulaText(std::string_view text);

} // namespace evofilter
