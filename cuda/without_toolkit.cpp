// Takes the CUDA engine's place in a build that was made without a usable nvcc.
#include "core/base/error.h"
#include "cuda/cuda_engine.h"

#include <no_engine_advice.h>

namespace evofilter {
namespace {

[[noreturn]] void refuse() {
    throw Error("This build has no GPU engine. {}", noEngineAdvice);
}

} // namespace

std::unique_ptr<Engine> makeCudaEngine(const CudaOptions& /*options*/) {
    refuse();
}

std::vector<std::string> cudaDeviceNames() {
    refuse();
}

} // namespace evofilter
