// Checked calls into the CUDA runtime.
#include "cuda/runtime.h"

#include "core/base/error.h"

namespace evofilter::cuda {

void check(cudaError_t status) {
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // so that a later run is not blamed for it
    if (status == cudaErrorMemoryAllocation)
        throw Error("The GPU has too little free memory for this job. Close other programs that "
                    "use it, or choose the CPU engine.");
    if (status == cudaErrorUnsupportedPtxVersion || status == cudaErrorCallRequiresNewerDriver)
        throw Error(
            "The NVIDIA driver is too old for this build's code from CUDA {}.{}. Update the "
            "driver, or build again on this machine, which makes native code for its GPU.",
            CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    throw Error("The GPU reported an error: {} ({}). The CPU engine can do the same job.",
                cudaGetErrorString(status), cudaGetErrorName(status));
}

Stream::Stream(bool overlapsKernels) : overlapsKernels_(overlapsKernels) {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_.reset(stream);
}

} // namespace evofilter::cuda
