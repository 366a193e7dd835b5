// The only place that picks an engine.
#include "app/engines.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/threads.h"
#include "core/cpu/cpu_engine.h"
#include "core/fitness/engine_wrapper.h"
#include "core/settings/setting_table.h"
#include "cuda/cuda_engine.h"

namespace evofilter {
namespace {

class DescribedEngine final : public EngineWrapper {
public:
    DescribedEngine(std::unique_ptr<Engine> engine, std::string description)
        : EngineWrapper(std::move(engine)), description_(std::move(description)) {}

    [[nodiscard]] std::string description() const override { return description_; }

private:
    std::string description_;
};

/// Fixes the engine's description to say how these settings make it run.
OpenedEngine opened(std::unique_ptr<Engine> engine, const EngineSettings& settings,
                    std::string note = {}) {
    const ThreadLimit limit(settings.threads);
    const std::string hardware = engine->description();
    const bool plain = settings.method == Method::Auto || settings.method == Method::Sequential;
    const std::string method = plain ? "" : fmt::format(", method {}", nameOf(settings.method));
    return {.engine = std::make_shared<DescribedEngine>(std::move(engine), hardware + method),
            .note = std::move(note),
            .hardware = hardware};
}

} // namespace

OpenedEngine openEngine(const EngineSettings& settings) {
    requireCompatible(settings);
    if (settings.method == Method::Sequential)
        return opened(makeSequentialEngine(), settings);
    if (settings.choice == EngineChoice::Cpu)
        return opened(makeCpuEngine(), settings);
    try {
        return opened(makeCudaEngine({.device = settings.gpu, .method = settings.method}),
                      settings);
    } catch (const Error& error) {
        if (settings.choice == EngineChoice::Cuda || settings.gpu != 0)
            throw;
        if (needsGpu(settings.method))
            throw Error("The method '{}' needs a GPU. {}", nameOf(settings.method), error.what());
        return opened(makeCpuEngine(), settings,
                      fmt::format("Running on the CPU. {}", error.what()));
    }
}

std::vector<std::string> gpuNames() {
    try {
        return cudaDeviceNames();
    } catch (const Error&) {
        return {};
    }
}

} // namespace evofilter
