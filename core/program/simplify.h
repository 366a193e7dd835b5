// Shortens a program by the rules of arithmetic.
#pragma once

#include "core/program/program.h"

namespace evofilter {

/// Computes the same, up to rounding, with no more nodes.
Program simplified(Tree tree);

} // namespace evofilter
