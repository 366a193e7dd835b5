// The engines and methods that a sweep compares.
#include "core/benchmark/contenders.h"

#include "core/base/names.h"
#include "core/base/threads.h"

#include <algorithm>

namespace evofilter {

std::string_view methodName(Method method, Trial trial) {
    return trial == Trial::Scoring ? nameOf(method) : nameOf(trial);
}

std::vector<Entrant> everyMethod(ModelKind model) {
    using EngineChoice::Cpu, EngineChoice::Cuda;
    using enum Method;
    if (model == ModelKind::Masks)
        return {{{Cpu, Sequential}},       {{Cpu, SubImages}},   {{Cuda, Direct}},
                {{Cuda, PopulationBased}}, {{Cuda, BlockBased}}, {{Cuda, SubImages}}};
    return {{{Cpu, Sequential}},         {{Cpu}, Trial::OpenCv},      {{Cpu, SubImages}},
            {{Cpu}, Trial::Generations}, {{Cuda, PopulationBased}},   {{Cuda, BlockBased}},
            {{Cuda, SubImages}},         {{Cuda}, Trial::Generations}};
}

void Lineup::add(const Entrant& entrant, const EngineOpener& open) {
    const EngineSettings& settings = entrant.settings;
    const OpenedEngine opened = open(settings);
    if (!opened.note.empty())
        note = opened.note;

    const bool isBaseline = settings.method == Method::Sequential;
    Contender added{opened.engine, opened.hardware, settings.method, {}, entrant.trial};
    if (opened.engine->name() == "cpu")
        added.threads = isBaseline ? 1 : usableThreads(settings.threads);
    const auto same = [&](const Contender& other) {
        return other.method == added.method && other.threads == added.threads &&
               other.trial == added.trial;
    };
    if (std::ranges::none_of(contenders, same))
        contenders.push_back(added);
    std::ranges::stable_sort(contenders, {}, [](const Contender& contender) {
        return std::pair(contender.method != Method::Sequential, contender.trial != Trial::OpenCv);
    });
}

} // namespace evofilter
