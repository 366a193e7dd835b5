// The only place that picks an engine.
#include "app/engines.h"

#include "core/base/error.h"
#include "core/cpu/cpu_engine.h"
#include "cuda/cuda_engine.h"

namespace evofilter {

OpenedEngine openEngine(const Settings& settings) {
    if (settings.engine == EngineChoice::Cpu)
        return {.engine = makeCpuEngine()};
    try {
        return {.engine = makeCudaEngine()};
    } catch (const Error& error) {
        if (settings.engine == EngineChoice::Cuda)
            throw;
        return {.engine = makeCpuEngine(),
                .note = fmt::format("Running on the CPU. {}", error.what())};
    }
}

} // namespace evofilter
