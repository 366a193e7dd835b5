// Turns the choice of channels into a recipe for particular sources, and cuts pairs of those.
#include "core/learn/channel_choice.h"

#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/base/error.h"
#include "core/filter/levels.h"
#include "core/image/colour.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/patch.h"
#include "core/learn/spectral_stage.h"
#include "core/numeric/split_mix.h"
#include "core/pairs/pixel_weights.h"

#include <opencv2/core.hpp>

#include <numeric>

namespace evofilter {
namespace {

/// With fewer bands, as from most satellites, each is worth reading as it is.
constexpr int manyBands = 16;

int bandsOf(std::span<const Image> sources) {
    int bands = 1;
    for (const Image& source : sources) {
        const Image& first = sources.front();
        if ((source.multiband() || first.multiband()) && source.channels() != first.channels())
            throw Error("The sources must have the same bands, but '{}' has {} and '{}' has {}.",
                        first.name, first.channels(), source.name, source.channels());
        bands = std::max(bands, isGrey(source) ? 1 : source.channels());
    }
    return bands;
}

/// The recipe's planes in the middle of the first source, from which their sizes can be judged.
Image glimpse(Recipe recipe, std::vector<int> planes, const Image& source, double white,
              const Engine& engine, const std::stop_token& stop) {
    constexpr int side = 1024;
    recipe.channels = std::move(planes);
    const cv::Rect middle(cv::Point((source.size() - cv::Size(side, side)) / 2),
                          cv::Size(side, side));
    return channelsOf(source, recipe, white, middle & cv::Rect({}, source.size()), engine, stop);
}

/// Of luma, or of the first band or component.
std::vector<int> appendTexture(Recipe& recipe, const Image& source, const ValueRange& range,
                               const ChannelOptions& options, const Engine& engine,
                               const std::stop_token& stop) {
    using enum TextureFeature;
    Texture texture{recipe.channels.front(),
                    {.window = options.textureWindow,
                     .levels = options.textureLevels,
                     .features = {Contrast, Homogeneity, Energy, Correlation, Variance, Entropy,
                                  ClusterShade}}};
    const bool ownLevels = recipe.stages.empty() && range.depth == Depth::UInt8;
    if (recipe.stages.empty() && recipe.bands == 3)
        texture.input =
            recipe
                .append(Mix{"luma", recipe.channels, {lumaWeights.begin(), lumaWeights.end()}, {0}})
                .front();
    if (!ownLevels) {
        const auto [low, high] =
            usualRange(glimpse(recipe, {texture.input}, source, range.scale, engine, stop));
        texture.options.low = low;
        texture.options.high = high > low ? high : low + 1;
    }

    // The features' sizes differ by millions, and a mask's weights should not.
    std::vector<int> planes = recipe.append(texture);
    const Image maps = glimpse(recipe, planes, source, range.scale, engine, stop);
    for (const cv::Mat& map : maps.planes) {
        const double size = cv::norm(map) / std::sqrt(map.total());
        std::get<Texture>(recipe.stages.back())
            .gains.push_back(size > 0 ? std::ldexp(0.25F, -std::ilogb(size)) : 1);
    }
    return planes;
}

} // namespace

Subset<ChannelKind> channelKinds(const Settings& settings, int bands) {
    using Kinds = Subset<ChannelKind>;
    if (settings.channels.kinds)
        return *settings.channels.kinds;
    if (bands >= manyBands)
        return Kinds::of({ChannelKind::Spectral});
    return settings.model == ModelKind::Labels ? Kinds::of({ChannelKind::Scales}) : Kinds{0};
}

SharedRecipe chooseChannels(std::span<const Image> sources, const ValueRange& range,
                            const Settings& settings, const Engine& engine,
                            std::vector<std::string>& notes, const std::stop_token& stop) {
    const Subset<ChannelKind> kinds = channelKinds(settings, sources.front().channels());
    if (kinds.empty() && settings.model != ModelKind::Labels &&
        std::ranges::none_of(sources, &Image::multiband))
        return {};
    Recipe recipe{.bands = bandsOf(sources)};
    if (kinds.has(ChannelKind::Layout))
        recipe.layout.emplace();
    recipe.channels.resize(recipe.layout ? layoutCues.size() : recipe.bands);
    std::iota(recipe.channels.begin(), recipe.channels.end(), 0);
    if (sources.front().multiband() && !recipe.layout)
        recipe.channels = goodBands(sources);
    if (kinds.has(ChannelKind::Spectral)) {
        if (!sources.front().multiband())
            throw Error("Spectral channels are for a source of many bands, and '{}' is {}.",
                        sources.front().name, recipe.bands == 1 ? "grey" : "a colour image");
        recipe.channels = recipe.append(
            spectralStage(sources, range.scale, settings.channels, engine, notes, stop));
    }

    std::vector<int> texture;
    if (kinds.has(ChannelKind::Texture))
        texture = appendTexture(recipe, sources.front(), range, settings.channels, engine, stop);
    if (kinds.has(ChannelKind::Scales)) {
        std::vector<int> inputs = recipe.channels;
        inputs.resize(std::min<std::size_t>(inputs.size(), 3));
        // The finest scales mostly measure noise, which differs between images more than classes
        // do.
        const std::vector sigmas = settings.model == ModelKind::Labels
                                       ? std::vector{1.5, 2.5, 4.0, 8.0, 16.0}
                                       : std::vector{0.7, 1.5, 2.5, 4.0, 8.0};
        std::ranges::copy(recipe.append(Scales{inputs, sigmas}),
                          std::back_inserter(recipe.channels));
    }
    std::ranges::copy(texture, std::back_inserter(recipe.channels));
    return SharedRecipe(recipe);
}

Settings settingsForChannels(Settings settings) {
    if (settings.constraints.divisor > 0 || settings.linearLight)
        throw UsageError(
            "Derived channels are real numbers, not levels or light, so they do not go with '{}'.",
            settings.linearLight ? "linear-light" : "integer");
    if (settings.colour.value_or(ColourModel::Mixing) != ColourModel::Mixing)
        throw UsageError(
            "Masks mix all derived channels, so the colour model must be auto or mixing.");
    // Some channels are sums of others, and their weights must not drift off in pairs that cancel.
    constexpr double faintRidge = 1e-7;
    settings.ridge = settings.ridge.value_or(faintRidge);
    if (settings.size == autoSize)
        settings.size = {1, 1};
    return settings;
}

std::vector<PairBlock> sampleBlocks(const Recipe& recipe, std::span<const ImagePair> pairs,
                                    std::span<const cv::Mat> counted, double pixels) {
    std::vector<PairBlock> blocks;
    for (std::size_t pair = 0; pair < pairs.size(); ++pair)
        for (const cv::Rect area : blocksFor(recipe, {{}, pairs[pair].source.size()}))
            if (counted[pair].empty() || cv::countNonZero(counted[pair](area)) > 0)
                blocks.push_back({pair, area});
    shuffle(blocks, SplitMix(0));
    std::size_t kept = 0;
    while (kept < blocks.size() && pixels > 0)
        pixels -= blocks[kept++].area.area();
    blocks.resize(kept);
    return blocks;
}

std::vector<ImagePair> pairsOfChannels(std::span<const ImagePair> pairs, const Filter& frame,
                                       const Engine& engine, const std::stop_token& stop) {
    const Recipe& recipe = *frame.channels;
    std::vector<cv::Mat> counted;
    for (const ImagePair& pair : pairs)
        counted.push_back(PixelWeights(pair).forMask({}, {}));

    constexpr double samples = 2.5e8;
    std::vector<ImagePair> derived;
    for (const auto& [index, area] :
         sampleBlocks(recipe, pairs, counted, samples / std::ssize(recipe.channels))) {
        const ImagePair& pair = pairs[index];
        derived.push_back(
            {channelsOf(pair.source, recipe, inputScale(frame, pair.source), area, engine, stop),
             cropped(pair.target, area),
             counted[index].empty() ? cv::Mat() : counted[index](area)});
    }
    if (derived.empty())
        throw Error(
            "No pixel can be trained on: each has no weight, is transparent or has no data.");
    return derived;
}

} // namespace evofilter
