// The engines and methods that a sweep compares.
#include "core/benchmark/contenders.h"

#include "core/base/threads.h"

#include <algorithm>

namespace evofilter {

std::vector<EngineSettings> everyMethod(int gpu) {
    using enum EngineChoice;
    return {{Cpu, Method::Sequential},       {Cpu, Method::SubImages},
            {Cuda, Method::Direct, gpu},     {Cuda, Method::PopulationBased, gpu},
            {Cuda, Method::BlockBased, gpu}, {Cuda, Method::SubImages, gpu}};
}

void Lineup::add(const EngineSettings& settings, const EngineOpener& open) {
    const OpenedEngine opened = open(settings);
    if (!opened.note.empty())
        note = opened.note;

    const bool isBaseline = settings.method == Method::Sequential;
    Contender added{opened.engine, opened.hardware, settings.method};
    if (opened.engine->name() == "cpu")
        added.threads = isBaseline ? 1 : usableThreads(settings.threads);
    const auto same = [&](const Contender& other) {
        return other.method == added.method && other.threads == added.threads;
    };
    if (std::ranges::none_of(contenders, same))
        contenders.insert(isBaseline ? contenders.begin() : contenders.end(), added);
}

} // namespace evofilter
