// Least squares with weights that are non-negative, few, or penalised by their magnitude.
#pragma once

#include "core/constraints/mask_space.h"

#include <stop_token>

namespace evofilter {

/// Real values that meet the space's constraints, with exact zeros. They are the optimum, except
/// under a limit on the taps, where no exchange of one group for another improves them.
Eigen::VectorXd fitSparse(const MaskSpace& space, const std::stop_token& stop);

} // namespace evofilter
