// An image's texture maps, as an image of their own.
#include "core/analysis/texture_maps.h"

#include "core/apply/channels.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/channels/recipe.h"
#include "core/filter/levels.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {

Image textureSource(const Image& image, int band, const Engine& engine) {
    if (image.pages() > 1)
        return withEachPage(image,
                            [&](const Image& page) { return textureSource(page, band, engine); });
    if (band > image.channels())
        throw Error("There is no band {}: '{}' has {}.", band, image.name, image.channels());
    const bool named =
        image.channels() > 1 && !metadataOf(image).bands.empty() && !metadataOf(image).rgb;
    if (band == 0 && (image.multiband() || named))
        throw Error("'{}' has {} bands. Choose one with --band.", image.name, image.channels());

    Image source = image;
    if (band > 0)
        source.planes = {image.planes[band - 1]};
    source.alpha = visiblePixels(source);
    if (source.channels() == 3) {
        const Image luma = channelsOf(image, {.channels = {0}}, 1, {{}, image.size()}, engine, {});
        source.planes = {cv::Mat()};
        luma.planes.front().convertTo(source.planes.front(), matType(image.depth()));
    }
    if (!source.alpha.empty())
        source.alpha.convertTo(source.alpha, matType(image.depth()),
                               nominalScale(image.depth()) / 255);
    return withMetadata(std::move(source), placeOf(image));
}

SampleRange defaultRange(const Image& source) {
    return source.depth() == Depth::UInt8 ? SampleRange{0, 255} : usualRange(source);
}

Image textureMaps(const Image& source, TextureOptions options, SampleRange range,
                  const Engine& engine, const std::stop_token& stop) {
    if (source.pages() > 1)
        return withEachPage(source, [&](const Image& page) {
            return textureMaps(page, options, range, engine, stop);
        });
    // A whole number stands for all up to the next, so that each level gets as many.
    const bool whole = source.depth() != Depth::Float32;
    options.low = range.low;
    options.high = whole ? range.high + 1 : range.high;
    if (options.high == options.low)
        options.high = std::numeric_limits<double>::infinity(); // all get level 0
    Recipe recipe;
    recipe.channels = recipe.append(Texture{0, options});
    Image maps = channelsOf(source, recipe, 1, {{}, source.size()}, engine, stop);

    Metadata metadata = placeOf(source);
    for (const TextureFeature feature : options.features)
        metadata.bands.push_back({std::string(nameOf(feature))});
    if (cv::Mat known = visiblePixels(source); !known.empty()) {
        // What fills a gap is smooth, which a window can bear only in a small part of it.
        constexpr double leastKnown = 0.75;
        cv::Mat share;
        cv::blur(known, share, {options.window, options.window});
        known &= share >= leastKnown * 255;
        metadata.noData = std::nan("");
        for (cv::Mat& map : maps.planes)
            markNoData(map, known, *metadata.noData, 1);
    }
    return withMetadata(std::move(maps), std::move(metadata));
}

} // namespace evofilter
