// The GPU's interpreters of programs.
#pragma once

#include "core/fitness/swatch_set.h"
#include "core/program/code_batch.h"
#include "cuda/device.h"
#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

/// A batch of programs and some swatches. The pointers are into GPU memory.
struct ProgramJob {
    SwatchModel model{};
    const float* swatches = nullptr;
    int swatchCount = 0;
    const Instruction* code = nullptr;
    const CodeBatch::Extent* extents = nullptr;
    int programs = 0;
    /// One for each program if their losses are wanted, or null for their ScalingSums.
    const Scaling* scalings = nullptr;
    /// A row for each band of each swatch.
    PartialSums sums{};

    [[nodiscard]] EVOFILTER_PORTABLE int bandsPerSwatch() const {
        return model.layout.rows / SwatchLayout::bandRows;
    }
    [[nodiscard]] EVOFILTER_PORTABLE const float* swatch(unsigned index) const {
        return swatches + std::size_t{index} * model.layout.size;
    }
};

/// The tuned one: a program for each warp, 16 pixels for each lane, the swatch in shared memory.
void launchWarpInterpreter(const ProgramJob& job, const Device& device, const Stream& stream);
/// The same for SSIM's losses.
void launchSsimInterpreter(const ProgramJob& job, const Device& device, const Stream& stream);

/// The two schemes of Robilliard, Marion and Fonlupt (2009), for comparison: a program for each
/// thread, and a program for each block with a thread for each pixel.
void launchThreadInterpreter(const ProgramJob& job, const Device& device, const Stream& stream);
void launchBlockInterpreter(const ProgramJob& job, const Device& device, const Stream& stream);

} // namespace evofilter::cuda
