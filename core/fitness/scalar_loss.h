// The losses' formulas for one number at a time, on the host or in a GPU thread.
#pragma once

#include "core/base/portable.h"
#include "core/fitness/loss.h"

#include <type_traits>

namespace evofilter::scalar {

// NOLINTBEGIN(readability-identifier-naming): the formulas use Highway's names
template <typename T>
EVOFILTER_PORTABLE T Abs(T a) {
    return std::abs(a);
}
template <typename T>
EVOFILTER_PORTABLE T Add(T a, T b) {
    return a + b;
}
template <typename T>
EVOFILTER_PORTABLE T MulAdd(T a, T b, T c) {
    return a * b + c;
}
template <typename T>
EVOFILTER_PORTABLE T Sqrt(T a) {
    return std::sqrt(a);
}
// NOLINTEND(readability-identifier-naming)

#include "core/fitness/loss_formulas.inc"

} // namespace evofilter::scalar

namespace evofilter {

/// Calls `use` with the loss as a compile-time constant.
template <typename Use>
auto withLoss(Loss loss, Use&& use) {
    if (loss == Loss::Mse)
        return use(std::integral_constant<Loss, Loss::Mse>());
    return use(std::integral_constant<Loss, Loss::Mae>());
}

} // namespace evofilter
