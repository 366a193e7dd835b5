// The engine that scores candidates on an NVIDIA GPU. This header needs no CUDA toolkit.
#pragma once

#include "core/fitness/engine.h"
#include "core/fitness/method.h"

#include <vector>

namespace evofilter {

/// What the sub-images method multiplies with, from slowest to fastest.
enum class CudaUnits : std::uint8_t {
    Fp32,
    /// mma.sync, from compute capability 8.0.
    WarpTensor,
    /// wgmma, on Hopper.
    WarpgroupTensor,
};

struct CudaOptions {
    int device = 0;
    Method method = Method::Auto;
    /// Lowering this lets one GPU run the code of older ones.
    CudaUnits bestUnits = CudaUnits::WarpgroupTensor;
};

/// Starts the driver, which can take a second. Throws an Error that says why the engine cannot
/// run: a build without nvcc, no driver, a driver that is too old, no GPU, or one that is too old.
std::unique_ptr<Engine> makeCudaEngine(const CudaOptions& options = {});

/// In the order of CudaOptions::device. Throws as makeCudaEngine does.
std::vector<std::string> cudaDeviceNames();

} // namespace evofilter
