// A program in the expression language of ffmpeg's geq.
#pragma once

#include "core/filter/filter.h"

#include <string>

namespace evofilter {

/// For red, green or blue of an integer image; white is 1. Throws an Error if ffmpeg could not
/// parse it.
std::string geqExpression(const Filter& filter, int channel);

} // namespace evofilter
