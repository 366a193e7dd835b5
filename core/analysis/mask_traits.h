// A mask's symmetry and separability, in words. "Nearly" is within 3% of the weights' norm.
#pragma once

#include "core/filter/filter.h"

namespace evofilter {

/// The strongest symmetry, such as "radially symmetric", "nearly odd in x, even in y" or
/// "not symmetric".
std::string describeSymmetry(const Mask& mask);

/// "separable", "nearly separable", or how many separable masks add up to it, such as "rank 3".
std::string describeSeparability(const Mask& mask);

} // namespace evofilter
