// The interface of the GPU methods, and the methods that there are.
#pragma once

#include "cuda/device.h"
#include "cuda/kernels/half_batch.h"
#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

class ScoringKernel {
public:
    virtual ~ScoringKernel() = default;

    /// Queues the upload of a batch, in whatever form the kernel wants.
    virtual void load(std::span<const float> candidates, const Stream& stream) = 0;
    /// Queues the scoring of that batch.
    virtual PartialSums score(const DeviceTiles& tiles, const Stream& stream) = 0;
    /// Roughly how many multiplications one multiprocessor gets through in a second.
    [[nodiscard]] virtual double speed() const = 0;
};

/// The sub-images method on tensor cores. Null if the mask does not fit in shared memory.
std::unique_ptr<ScoringKernel> makeTensorKernel(const Device& device, const Model& model,
                                                HalfRange range);

/// The sub-images method in FP32. Null if even one tile does not fit in shared memory.
std::unique_ptr<ScoringKernel> makeFp32Kernel(const Device& device, const Model& model);

/// The sub-images method for SSIM, for any mask. `exact` says that `range` takes every input to
/// FP16 without loss.
std::unique_ptr<ScoringKernel> makeSsimKernel(const Device& device, const Model& model,
                                              HalfRange range, bool exact);

/// The direct, population-based or block-based method.
std::unique_ptr<ScoringKernel> makeGlobalMemoryKernel(Method method, const Model& model);

} // namespace evofilter::cuda
