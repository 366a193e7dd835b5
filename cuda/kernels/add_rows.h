// The last step of every method: adding up the partial sums.
#pragma once

#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

/// Writes each column's total, added in double precision and in a fixed order, to `totals`.
void addRows(const PartialSums& partial, double* totals, const Stream& stream);

} // namespace evofilter::cuda
