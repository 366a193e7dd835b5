// Asks the code that the driver has loaded which matrix instructions it was compiled with.
#include "cuda/kernels/built_units.h"

namespace evofilter::cuda {

#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
__device__ CudaUnits builtUnits = CudaUnits::WarpgroupTensor;
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
__device__ CudaUnits builtUnits = CudaUnits::WarpTensor;
#else
__device__ CudaUnits builtUnits = CudaUnits::Fp32;
#endif

cudaError_t readBuiltUnits(CudaUnits& units) {
    return cudaMemcpyFromSymbol(&units, builtUnits, sizeof units);
}

} // namespace evofilter::cuda
