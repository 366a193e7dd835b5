// Makes pairs from many kinds of files alike, and cuts them into those that a learner sees.
#include "core/pairs/pair_preparation.h"

#include "core/apply/conform.h"
#include "core/base/error.h"
#include "core/filter/levels.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

struct Measured : ScaledLevels {
    std::string name;
    std::size_t pair = 0;
};

/// The images in one role, from the brightest down, in the units of the first. Signed samples are
/// read as floats, so beside floats that do not end at 1, whole numbers count as they are.
std::vector<Measured> measureAlike(std::vector<ImagePair>& pairs, Image ImagePair::* role) {
    std::vector<Measured> all(pairs.size());
    tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
        const Image& image = pairs[i].*role;
        all[i] = {{levelsOf(image), image.depth()}, image.name, i};
    });
    const bool counts = std::ranges::any_of(all, [](const Measured& each) {
        return each.depth == Depth::Float32 && likelyWhite(each.levels, each.depth) > 1;
    });
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        Image& image = pairs[i].*role;
        if (counts && image.depth() != Depth::Float32)
            image = withEachPage(image, withGapsAsNaN);
        all[i].depth = image.depth();
        if (const Image& first = pairs.front().*role; image.depth() != first.depth())
            all[i].gain = whiteOf(first) / whiteOf(image);
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const Measured& each) { return each.levels.high * each.gain; });
    return all;
}

/// Whether the means of both targets are the same multiple of their sources', and their spans
/// roughly so. A mask then needs no bias, and is the same on any scale.
bool areProportional(const ImagePair& dim, const ImagePair& bright) {
    const auto measure = [](const Image& image, const Image& first) {
        const double gain = image.depth() == first.depth() ? 1 : whiteOf(first) / whiteOf(image);
        const Levels levels = levelsOf(image);
        return std::pair(gain * cv::mean(image.planes.front(), visiblePixels(image))[0],
                         gain * (levels.high - levels.low));
    };
    const auto [sourceMean, sourceSpan] = measure(dim.source, dim.source);
    const auto [targetMean, targetSpan] = measure(dim.target, dim.target);
    const auto [otherSourceMean, otherSourceSpan] = measure(bright.source, dim.source);
    const auto [otherTargetMean, otherTargetSpan] = measure(bright.target, dim.target);
    // How much contrast a mask keeps differs between pictures, but by less than two bits.
    const double spans = targetSpan / sourceSpan / (otherTargetSpan / otherSourceSpan);
    return std::abs(targetMean - otherTargetMean / otherSourceMean * sourceMean) <
               0.02 * targetSpan &&
           std::abs(std::log2(spans)) < 2;
}

/// Each is compared with the next brighter one, so that many exposures do not pass for two scales.
void requireOneScale(const std::vector<Measured>& images, std::span<const ImagePair> pairs,
                     const Settings& settings) {
    const bool linear = settings.model == ModelKind::Masks && !settings.linearLight &&
                        (!settings.channels.kinds || settings.channels.kinds->empty());
    for (std::size_t i = 1; i < images.size() && !settings.asIs; ++i)
        if (const Measured &own = images[i], &other = images[i - 1];
            scaleFault(own, other) &&
            !(linear && areProportional(pairs[own.pair], pairs[other.pair])))
            throw Error(
                "'{}' and '{}' seem to be on different scales: most values of the one run "
                "{}, and of the other {}. Save them on one scale, or give --as-is if they are.",
                own.name, other.name, describe(own.levels), describe(other.levels));
}

} // namespace

SourceTraits harmonise(std::vector<ImagePair>& pairs, const Settings& settings) {
    SourceTraits traits = bandTraitsOf(pairs.front().source);
    for (auto& [source, target, weight] : pairs) {
        target = inRowOrder(target, metadataOf(source).rows);
        if (opposed(metadataOf(source).rows, traits.rows)) {
            source = upsideDown(source, traits.rows);
            target = upsideDown(target, traits.rows);
            if (!weight.empty())
                cv::flip(std::exchange(weight, cv::Mat()), weight, 0);
        }
        if (settings.asIs)
            continue;
        if (!target.multiband())
            source = withBandsLike(traits, source);
        target =
            withBandsLike(bandTraitsOf(target.multiband() ? source : pairs.front().target), target);
    }
    const std::vector<Measured> sources = measureAlike(pairs, &ImagePair::source);
    if (settings.model != ModelKind::Labels && pairs.size() > 1)
        requireOneScale(measureAlike(pairs, &ImagePair::target), pairs, settings);
    requireOneScale(sources, pairs, settings);

    const Depth depth = pairs.front().source.depth();
    for (const Measured& source : sources) {
        const auto covers = [&](const Levels& kept) { return !scaleFault(source, {kept, depth}); };
        const auto [low, high, top, highest] = source.levels;
        if (std::ranges::none_of(traits.levels, covers))
            traits.levels.push_back(
                {low * source.gain, high * source.gain, top * source.gain, highest * source.gain});
    }
    return traits;
}

std::vector<ImagePair> pagePairs(const std::vector<ImagePair>& pairs) {
    std::vector<ImagePair> all;
    for (const ImagePair& pair : pairs) {
        const std::vector<Image> targets = pagesOf(pair.target);
        for (std::size_t page = 0; const Image& source : pagesOf(pair.source)) {
            const Image& target = targets[page++];
            if (!target.multiband())
                all.push_back({source, target, pair.weight});
            const std::vector<Band>& bands = metadataOf(source).bands;
            for (int band = 0; target.multiband() && band < target.channels(); ++band)
                if (bands.empty() || !bands[band].bad)
                    all.push_back({withBands(source, {&band, 1}), withBands(target, {&band, 1}),
                                   pair.weight});
        }
    }
    return all;
}

} // namespace evofilter
