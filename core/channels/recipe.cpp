// How the channels that a filter reads are derived from an image.
#include "core/channels/recipe.h"

#include "core/base/names.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace evofilter {
namespace {

int gaussianReach(double sigma) {
    return static_cast<int>(std::ceil(3 * sigma));
}

/// Of a plane.
struct Traits {
    std::string name;
    int reach = 0;
};
using Planes = std::vector<Traits>;

void describe(const Mix& mix, Planes& planes) {
    int reach = 0;
    for (const int input : mix.inputs)
        reach = std::max(reach, planes[input].reach);
    for (std::size_t output = 1; output <= mix.biases.size(); ++output)
        planes.push_back(
            {mix.biases.size() == 1 ? mix.name : fmt::format("{} {}", mix.name, output), reach});
}

void describe(const Scales& scales, Planes& planes) {
    for (const int input : scales.inputs) {
        const auto [name, reach] = Traits(planes[input]);
        const std::string of = name == "grey" ? "" : " of " + name;
        for (const double sigma : scales.sigmas)
            for (const std::string_view feature : Scales::features)
                planes.push_back(
                    {fmt::format("{} {}{}", feature, sigma, of), reach + gaussianReach(sigma) + 1});
    }
}

void describe(const Texture& texture, Planes& planes) {
    const int reach = planes[texture.input].reach + texture.options.window / 2;
    for (const TextureFeature feature : texture.options.features)
        planes.push_back({fmt::format("texture {}", nameOf(feature)), reach});
}

Planes traitsOf(const Recipe& recipe) {
    Planes planes;
    if (recipe.layout) {
        for (const std::string_view cue : layoutCues)
            planes.push_back({std::string(cue)});
        planes.push_back({"superpixels"});
        for (const int count : recipe.layout->groups)
            planes.push_back({fmt::format("{} segments", count)});
    } else if (recipe.bands == 1) {
        planes = {{"grey"}};
    } else if (recipe.bands == 3) {
        planes = {{"red"}, {"green"}, {"blue"}};
    }
    while (std::ssize(planes) < recipe.bands)
        planes.push_back({fmt::format("band {}", planes.size() + 1)});
    for (const Stage& stage : recipe.stages)
        std::visit([&](const auto& each) { describe(each, planes); }, stage);
    return planes;
}

} // namespace

int planesOf(const Stage& stage) {
    if (const auto* mix = std::get_if<Mix>(&stage))
        return static_cast<int>(mix->biases.size());
    if (const auto* scales = std::get_if<Scales>(&stage))
        return static_cast<int>(scales->inputs.size() * scales->sigmas.size() *
                                Scales::features.size());
    return static_cast<int>(std::get<Texture>(stage).options.features.size());
}

std::vector<int> Recipe::append(Stage stage) {
    std::vector<int> numbers(planesOf(stage));
    std::iota(numbers.begin(), numbers.end(), planes());
    stages.push_back(std::move(stage));
    return numbers;
}

int Recipe::planes() const {
    const int first =
        layout ? static_cast<int>(layoutCues.size() + 1 + layout->groups.size()) : bands;
    return std::transform_reduce(stages.begin(), stages.end(), first, std::plus(), planesOf);
}

int reachOf(const Recipe& recipe) {
    const Planes planes = traitsOf(recipe);
    int reach = 0;
    for (const int plane : recipe.channels)
        reach = std::max(reach, planes[plane].reach);
    return reach;
}

Recipe segmentationsOf(Recipe recipe) {
    recipe.stages.clear();
    recipe.channels.resize(recipe.planes() - layoutCues.size());
    std::iota(recipe.channels.begin(), recipe.channels.end(), layoutCues.size());
    return recipe;
}

std::vector<float> gaussianTaps(double sigma) {
    std::vector<double> bell;
    for (int x = -gaussianReach(sigma); x <= gaussianReach(sigma); ++x)
        bell.push_back(std::exp(-x * x / (2 * sigma * sigma)));
    const double sum = std::reduce(bell.begin(), bell.end());
    std::vector<float> taps;
    taps.reserve(bell.size());
    for (const double value : bell)
        taps.push_back(static_cast<float>(value / sum));
    return taps;
}

std::vector<std::string> channelNames(const Recipe& recipe) {
    const Planes planes = traitsOf(recipe);
    std::vector<std::string> names;
    names.reserve(recipe.channels.size());
    for (const int plane : recipe.channels)
        names.push_back(planes[plane].name);
    return names;
}

} // namespace evofilter
