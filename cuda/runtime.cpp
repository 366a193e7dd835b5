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
    throw Error("The GPU reported an error: {} ({}). The CPU engine can do the same job.",
                cudaGetErrorString(status), cudaGetErrorName(status));
}

Stream::Stream(bool overlapsKernels) : overlapsKernels_(overlapsKernels) {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_.reset(stream);
}

} // namespace evofilter::cuda
