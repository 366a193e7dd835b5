// Asks the code that the driver has loaded which matrix instructions it was compiled with.
#pragma once

#include "cuda/cuda_engine.h"

#include <cuda_runtime_api.h>

namespace evofilter::cuda {

/// The compute capability alone would not tell: a new GPU may be running older PTX.
cudaError_t readBuiltUnits(CudaUnits& units);

} // namespace evofilter::cuda
