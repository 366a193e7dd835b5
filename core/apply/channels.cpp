// The derived channels of an image, or of a part of it.
#include "core/apply/channels.h"

#include "core/apply/correlate.h"
#include "core/apply/gaps.h"
#include "core/apply/segmented_photo.h"
#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/channels/recipe.h"
#include "core/image/colour.h"
#include "core/image/no_data.h"

namespace evofilter {
namespace {

std::string kindOf(int bands) {
    if (bands == 1 || bands == 3)
        return bands == 1 ? "a grey image" : "a colour image";
    return fmt::format("an image of {} bands", bands);
}

std::vector<Plane> bandsFor(const Recipe& recipe, const Image& image, double white, cv::Rect part) {
    std::vector<Plane> bands;
    bands.reserve(image.planes.size());
    for (const cv::Mat& samples : image.planes)
        bands.push_back({finiteSamples(samples(part)), white});
    if (image.channels() == recipe.bands)
        return bands;
    if (image.multiband() || (recipe.bands != 1 && recipe.bands != 3))
        throw Error("The filter was made for {}, and '{}' is {}.", kindOf(recipe.bands), image.name,
                    kindOf(image.channels()));
    if (recipe.bands == 3)
        return {bands[0], bands[0], bands[0]};
    // At the image's depth, so that grey that was saved as colour stays exactly the same.
    const std::array views{Plane{bands[0].samples}.view(), Plane{bands[1].samples}.view(),
                           Plane{bands[2].samples}.view()};
    return {{correlate(views, {.weights = {lumaWeights.begin(), lumaWeights.end()}}, {},
                       nominalRange(image.depth()), {{}, part.size()}, {}),
             white}};
}

} // namespace

Image channelsOf(const Image& image, const Recipe& recipe, double white, cv::Rect region,
                 const Engine& engine, const std::stop_token& stop) {
    if (recipe.layout) {
        const SegmentedPhoto photo(image, white, *recipe.layout, engine);
        return {.planes = painted(photo.channelsOf(recipe), photo.numbersIn(region)),
                .name = image.name};
    }
    if (const auto filled =
            withGapsFilled(asReadBy(recipe, image), region, reachOf(recipe), Border::Reflect101))
        return channelsOf(filled->image, recipe, white, filled->region, engine, stop);
    const int side = 2 * reachOf(recipe) + 1;
    const cv::Rect part = reachedPart(region, {side, side}, Border::Reflect101, image.size());
    Image channels{.planes = engine.derive(recipe, bandsFor(recipe, image, white, part), stop),
                   .name = image.name};
    for (cv::Mat& plane : channels.planes)
        plane = plane(region - part.tl());
    return channels;
}

std::set<int> bandsRead(const Recipe& recipe) {
    std::set<int> read(recipe.channels.begin(), recipe.channels.end());
    for (const Stage& stage : recipe.stages)
        std::visit(
            [&](const auto& each) {
                if constexpr (requires { each.inputs; })
                    read.insert(each.inputs.begin(), each.inputs.end());
                else
                    read.insert(each.input);
            },
            stage);
    read.erase(read.lower_bound(recipe.bands), read.end());
    return read;
}

Image asReadBy(const Recipe& recipe, Image image) {
    if (!image.multiband() || image.channels() != recipe.bands)
        return image;
    const std::set<int> read = bandsRead(recipe);
    for (int band = 0; band < recipe.bands; ++band)
        if (!read.contains(band))
            image.planes[band] = image.planes[*read.begin()];
    return image;
}

std::vector<cv::Rect> blocksFor(const Recipe& recipe, cv::Rect region) {
    constexpr double samples = 4e7;
    const int side =
        std::max(2 * reachOf(recipe), static_cast<int>(std::sqrt(samples / recipe.planes())));
    const cv::Size size(divideUp(region.width, divideUp(region.width, side)),
                        divideUp(region.height, divideUp(region.height, side)));
    std::vector<cv::Rect> blocks;
    for (int y = region.y; y < region.br().y; y += size.height)
        for (int x = region.x; x < region.br().x; x += size.width)
            blocks.push_back(cv::Rect({x, y}, size) & region);
    return blocks;
}

} // namespace evofilter
