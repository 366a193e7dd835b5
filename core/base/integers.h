// Integer rounding, for host code and kernels alike.
#pragma once

#include "core/base/portable.h"

namespace evofilter {

template <typename Integer>
EVOFILTER_PORTABLE constexpr Integer divideUp(Integer value, Integer divisor) {
    return (value + divisor - 1) / divisor;
}

template <typename Integer>
EVOFILTER_PORTABLE constexpr Integer roundUp(Integer value, Integer multiple) {
    return divideUp(value, multiple) * multiple;
}

} // namespace evofilter
