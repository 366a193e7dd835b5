// The last step of every method: adding up the partial sums.
#pragma once

#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

class RowAdder {
public:
    /// Queues the summing of each column, in double precision and in a fixed order.
    void start(const PartialSums& partial, const Stream& stream);
    /// Waits for those totals and adds them to `sums`.
    void addTo(std::span<double> sums, const Stream& stream) const;

private:
    Buffer<double, Memory::Mapped> totals_;
};

} // namespace evofilter::cuda
