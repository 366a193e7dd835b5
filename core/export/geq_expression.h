// A program in the expression language of ffmpeg's geq.
#pragma once

#include "core/filter/filter.h"

#include <string>
#include <vector>

namespace evofilter {

/// Joins the parts with `+` or `;`, in brackets that keep the parse tree shallow: ffmpeg takes 100
/// levels, and a plain chain has one for each part.
std::string geqChain(const std::vector<std::string>& parts, std::string_view separator);

/// For red, green or blue of an integer image; white is 1. Throws an Error if ffmpeg could not
/// parse it.
std::string geqExpression(const Filter& filter, int channel);

} // namespace evofilter
