// Takes the CUDA engine's place in a build that was made without nvcc.
#include "core/base/error.h"
#include "cuda/cuda_engine.h"

namespace evofilter {
namespace {

[[noreturn]] void refuse() {
    throw Error("This build has no GPU engine. To get it, install the CUDA Toolkit (12 or 13), put "
                "nvcc on the PATH and build again.");
}

} // namespace

std::unique_ptr<Engine> makeCudaEngine(const CudaOptions& /*options*/) {
    refuse();
}

std::vector<std::string> cudaDeviceNames() {
    refuse();
}

} // namespace evofilter
