// The losses' formulas for one number at a time, on the host or in a GPU thread.
#pragma once

#include "core/base/portable.h"
#include "core/fitness/loss.h"

#include <stdexcept>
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
EVOFILTER_PORTABLE T Mul(T a, T b) {
    return a * b;
}
template <typename T>
EVOFILTER_PORTABLE T Div(T a, T b) {
#ifdef __CUDA_ARCH__
    float reciprocal = 0; // one instruction, where an exact quotient takes a dozen
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(b));
    return a * reciprocal;
#else
    return a / b;
#endif
}
template <typename T>
EVOFILTER_PORTABLE T Max(T a, T b) {
    return std::fmax(a, b);
}
template <typename T>
EVOFILTER_PORTABLE T NegMulAdd(T a, T b, T c) {
    return c - a * b;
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

/// Calls `use` with the loss as a compile-time constant. It must be a loss of single pixels.
template <typename Use>
auto withLoss(Loss loss, Use&& use) {
    if (loss == Loss::Ssim)
        throw std::logic_error("SSIM is not a loss of single pixels.");
    if (loss == Loss::Mse)
        return use(std::integral_constant<Loss, Loss::Mse>());
    return use(std::integral_constant<Loss, Loss::Mae>());
}

} // namespace evofilter
