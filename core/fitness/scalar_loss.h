// The losses' formulas for one number at a time, on the host or in a GPU thread.
#pragma once

#include "core/base/scalar.h"
#include "core/fitness/loss.h"

#include <stdexcept>
#include <type_traits>

namespace evofilter::scalar {

#include "core/fitness/loss_formulas.inc"

} // namespace evofilter::scalar

namespace evofilter {

/// Calls `use` with the loss as a compile-time constant. It must be a loss of single pixels.
template <typename Use>
auto withLoss(Loss loss, Use&& use) {
    if (loss >= Loss::Ssim)
        throw std::logic_error("That is not a loss of single pixels' errors.");
    if (loss == Loss::Mse)
        return use(std::integral_constant<Loss, Loss::Mse>());
    return use(std::integral_constant<Loss, Loss::Mae>());
}

} // namespace evofilter
