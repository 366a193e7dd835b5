// The last step of every method: adding up the partial sums.
#pragma once

#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

class RowAdder {
public:
    /// Adds each column's total, taken in double precision and in a fixed order, to `sums`.
    /// Returns when they have arrived.
    void addTo(std::span<double> sums, const PartialSums& partial, const Stream& stream);

private:
    Buffer<double, Memory::Mapped> totals_;
};

} // namespace evofilter::cuda
