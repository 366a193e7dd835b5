// Reads a sweep from the comma lists that users type, at the command line and in the window.
#include "core/benchmark/sweep_options.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/settings/typed_settings.h"

namespace evofilter {
namespace {

/// Replaces `values` with the option's distinct items, if it was given.
template <typename Value>
void readList(const SweepOptions& options, const std::string& name, std::vector<Value>& values,
              const auto& parse) {
    if (!options.contains(name))
        return;
    values.clear();
    const std::string_view text = options.at(name);
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(',', start), text.size());
        const Value value = parse(trimmed(text.substr(start, end - start)));
        if (std::ranges::count(values, value) == 0)
            values.push_back(value);
    }
}

/// An option that training has too takes the same values.
Settings withSetting(std::string_view name, std::string_view text) {
    return withTyped({}, {{std::string(name), std::string(text)}});
}

template <Named Enum>
Enum parseChoice(std::string_view name, std::string_view text) {
    if (const auto value = fromName<Enum>(lowerCase(text)))
        return *value;
    refuseSetting(name, alternatives(names(Enum{})), text);
}

cv::Size parseImage(std::string_view text) {
    const auto [width, height] = parseSides(text).value_or(std::pair(0, 0));
    if (width < 1 || height < 1 || std::int64_t{width} * height > limits::imagePixels)
        refuseSetting("image",
                      fmt::format("a side (512) or width x height (1000x777), of 1 to {} pixels",
                                  limits::imagePixels),
                      text);
    return {width, height};
}

int parseChannels(std::string_view text) {
    if (text != "1" && text != "3")
        refuseSetting("channels", "1 or 3", text);
    return text == "1" ? 1 : 3;
}

double parseSeconds(std::string_view text) {
    constexpr double longest = 60;
    const auto seconds = parseNumber<double>(trimmed(text));
    if (seconds && *seconds >= 0 && *seconds <= longest)
        return *seconds;
    refuseSetting("seconds", fmt::format("a number like 0.5, from 0 to {}", longest), text);
}

Loss lossOf(const SweepOptions& options) {
    return options.contains("loss") ? withSetting("loss", options.at("loss")).loss : Loss::Mae;
}

ModelKind modelKindOf(const SweepOptions& options) {
    return options.contains("model") ? withSetting("model", options.at("model")).model
                                     : ModelKind::Masks;
}

using NamedMethod = std::pair<Method, Trial>;

/// Nothing stands for `all`.
std::optional<NamedMethod> parseMethod(std::string_view text, ModelKind model) {
    const std::string name = lowerCase(text);
    std::vector<std::string_view> known{"all", nameOf(Method::Auto)};
    for (const auto& [settings, trial] : everyMethod(model))
        if (const auto each = methodName(settings.method, trial); !std::ranges::count(known, each))
            known.push_back(each);
    if (std::ranges::count(known, name) == 0)
        refuseSetting("method",
                      fmt::format("{} for the model '{}'", alternatives(known), nameOf(model)),
                      text);
    if (name == "all")
        return std::nullopt;
    return NamedMethod(fromName<Method>(name).value_or(Method::Auto),
                       fromName<Trial>(name).value_or(Trial::Scoring));
}

MaskSize parseSize(std::string_view text, ModelKind model) {
    constexpr int widest = 2 * inputTable.front().reach() + 1;
    const MaskSize size = withSetting("size", text).size;
    if (model == ModelKind::Programs && std::max(size.width, size.height) > widest)
        refuseSetting("size", fmt::format("at most {} for a program's neighbourhood", widest),
                      text);
    return size;
}

void addEveryMethod(Lineup& lineup, const EngineSettings& asked, const SweepOptions& options,
                    const EngineOpener& open) {
    const bool anyEngine = asked.choice == EngineChoice::Auto;
    for (Entrant each : everyMethod(modelKindOf(options))) {
        auto& [choice, method, gpu, threads] = each.settings;
        if (!anyEngine && choice != asked.choice && method != Method::Sequential)
            continue;
        if (lossOf(options) == Loss::Ssim && (needsGpu(method) || each.trial == Trial::OpenCv))
            continue;
        gpu = choice == EngineChoice::Cuda ? asked.gpu : 0;
        threads = asked.threads;
        try {
            lineup.add(each, open);
        } catch (const Error& error) {
            if (!anyEngine || asked.gpu != 0)
                throw;
            lineup.note = fmt::format("The GPU's methods are left out. {}", error.what());
        }
    }
}

} // namespace

Sweep parseSweep(const SweepOptions& options) {
    Sweep sweep;
    sweep.model = modelKindOf(options);
    if (sweep.model == ModelKind::Programs) {
        sweep.masks = {{3, 3}};
        sweep.populations = {1024};
    }
    if (options.contains("task"))
        sweep.task = parseChoice<Task>("task", options.at("task"));
    if (options.contains("seconds"))
        sweep.seconds = parseSeconds(options.at("seconds"));
    readList(options, "image", sweep.images, parseImage);
    readList(options, "size", sweep.masks, [&](auto text) { return parseSize(text, sweep.model); });
    readList(options, "population", sweep.populations,
             [](auto text) { return withSetting("population", text).ga.population; });
    readList(options, "channels", sweep.channels, parseChannels);
    readList(options, "depth", sweep.depths,
             [](auto text) { return parseChoice<Depth>("depth", text); });
    sweep.loss = lossOf(options);
    for (const cv::Size image : sweep.images)
        if (sweep.loss == Loss::Ssim && std::min(image.width, image.height) <= 2 * ssimReach)
            throw UsageError("SSIM needs an image of at least 11 x 11 pixels, not {} x {}.",
                             image.width, image.height);
    return sweep;
}

Lineup openLineup(Task task, const SweepOptions& options, const EngineOpener& open) {
    std::vector<std::optional<NamedMethod>> methods{std::nullopt};
    std::vector engines{EngineChoice::Auto};
    std::vector threadCounts{0};
    readList(options, "method", methods,
             [&](auto text) { return parseMethod(text, modelKindOf(options)); });
    readList(options, "engine", engines,
             [](auto text) { return withSetting("engine", text).engine.choice; });
    readList(options, "threads", threadCounts,
             [](auto text) { return withSetting("threads", text).engine.threads; });
    const int gpu = options.contains("gpu") ? withSetting("gpu", options.at("gpu")).engine.gpu : 0;
    if (task == Task::Apply) {
        if (std::ranges::count(engines, EngineChoice::Cuda) > 0 || options.contains("gpu") ||
            options.contains("method") || options.contains("population") ||
            options.contains("loss") || modelKindOf(options) != ModelKind::Masks)
            throw UsageError("The task 'apply' runs one mask on the CPU, so it takes no "
                             "model, population, loss, method or GPU.");
        methods = {NamedMethod()};
        engines = {EngineChoice::Cpu};
    }

    Lineup lineup;
    for (const EngineChoice engine : engines) {
        for (const std::optional<NamedMethod>& named : methods) {
            const auto [method, trial] = named.value_or(NamedMethod());
            if (trial == Trial::OpenCv && lossOf(options) == Loss::Ssim)
                throw UsageError("The method 'opencv' has only the losses mae and mse.");
            // The baseline and the peer are the CPU's, whichever engine is compared with them.
            const bool onCpu = method == Method::Sequential || trial == Trial::OpenCv;
            for (const int threads : threadCounts) {
                const EngineSettings asked{onCpu ? EngineChoice::Cpu : engine, method, gpu,
                                           threads};
                if (named)
                    lineup.add({asked, trial}, open);
                else
                    addEveryMethod(lineup, asked, options, open);
            }
        }
    }
    return lineup;
}

} // namespace evofilter
