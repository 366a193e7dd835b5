// Reads a sweep from the comma lists that users type, at the command line and in the window.
#include "core/benchmark/sweep_options.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/training/typed_settings.h"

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

/// Nothing stands for `all`.
std::optional<Method> parseMethod(std::string_view text) {
    const std::string name = lowerCase(text);
    if (name != "all" && !fromName<Method>(name))
        refuseSetting("method", "all, " + alternatives(names(Method{})), text);
    return fromName<Method>(name);
}

Loss lossOf(const SweepOptions& options) {
    return options.contains("loss") ? withSetting("loss", options.at("loss")).loss : Loss::Mae;
}

void addEveryMethod(Lineup& lineup, const EngineSettings& asked, Loss loss,
                    const EngineOpener& open) {
    const bool anyEngine = asked.choice == EngineChoice::Auto;
    for (EngineSettings each : everyMethod(asked.gpu)) {
        if (!anyEngine && each.choice != asked.choice && each.method != Method::Sequential)
            continue;
        if (loss == Loss::Ssim && needsGpu(each.method))
            continue;
        each.threads = asked.threads;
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
    if (options.contains("task"))
        sweep.task = parseChoice<Task>("task", options.at("task"));
    if (options.contains("seconds"))
        sweep.seconds = parseSeconds(options.at("seconds"));
    readList(options, "image", sweep.images, parseImage);
    readList(options, "size", sweep.masks,
             [](auto text) { return withSetting("size", text).size; });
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
    std::vector<std::optional<Method>> methods{std::nullopt};
    std::vector engines{EngineChoice::Auto};
    std::vector threadCounts{0};
    readList(options, "method", methods, parseMethod);
    readList(options, "engine", engines,
             [](auto text) { return withSetting("engine", text).engine.choice; });
    readList(options, "threads", threadCounts,
             [](auto text) { return withSetting("threads", text).engine.threads; });
    const int gpu = options.contains("gpu") ? withSetting("gpu", options.at("gpu")).engine.gpu : 0;
    if (task == Task::Apply) {
        if (std::ranges::count(engines, EngineChoice::Cuda) > 0 || options.contains("gpu") ||
            options.contains("method") || options.contains("population") ||
            options.contains("loss"))
            throw UsageError("The task 'apply' runs one filter on the CPU, so it takes no "
                             "population, loss, method or GPU.");
        methods = {Method::Auto};
        engines = {EngineChoice::Cpu};
    }

    Lineup lineup;
    for (const EngineChoice engine : engines) {
        for (const std::optional<Method> method : methods) {
            // The baseline is the CPU's, whichever engine is compared with it.
            const EngineChoice choice = method == Method::Sequential ? EngineChoice::Cpu : engine;
            for (const int threads : threadCounts) {
                if (method)
                    lineup.add({choice, *method, gpu, threads}, open);
                else
                    addEveryMethod(lineup, {.choice = choice, .gpu = gpu, .threads = threads},
                                   lossOf(options), open);
            }
        }
    }
    return lineup;
}

} // namespace evofilter
