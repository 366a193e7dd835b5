// Finds a GPU and what it can do.
#pragma once

#include "cuda/cuda_engine.h"

#include <algorithm>
#include <cstddef>
#include <string>

namespace evofilter::cuda {

/// A desktop's GPU also draws the screen, and Stop is only noticed between launches.
inline constexpr double maxLaunchSeconds = 0.03;

struct Device {
    int index = 0;
    std::string name{};
    int multiprocessors = 0;
    /// The most shared memory that one block can have, in bytes.
    int sharedMemory = 0;
    /// The best that both this GPU and this build's code for it have.
    CudaUnits units = CudaUnits::Fp32;
};

/// How many pieces of work one launch may take, if each occupies a multiprocessor for so long and
/// leaves so many partial sums.
inline int piecesPerLaunch(const Device& device, double seconds, int sums) {
    constexpr double mostSums = 1 << 24;
    return static_cast<int>(std::max(
        1.0, std::min(maxLaunchSeconds * device.multiprocessors / seconds, mostSums / sums)));
}

/// Makes it the calling thread's GPU. Throws an Error that says why it cannot be used.
Device openDevice(int index);

} // namespace evofilter::cuda
