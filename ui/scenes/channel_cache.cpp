// Keeps derived channels, which are costly and stay the same while a run changes its masks.
#include "ui/scenes/channel_cache.h"

#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/apply/segmented_photo.h"
#include "core/channels/recipe.h"
#include "core/cpu/cpu_engine.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "ui/support/shared_pixels.h"

#include <numeric>

namespace evofilter::ui {
namespace {

/// In floats. There is room for a whole image and a closer look at it.
constexpr double largestEntry = 5e7;
constexpr double largestTotal = 2.2 * largestEntry;

int stepFor(const Filter& filter, double pixels) {
    const double samples = pixels * static_cast<double>(filter.channels->channels.size());
    return std::max(1, static_cast<int>(std::ceil(std::sqrt(samples / largestEntry))));
}

/// Of `count` places that are spread evenly over `whole`, those within `part`: each one's number,
/// and how far into the part it lies.
std::vector<std::pair<int, int>> placesWithin(cv::Range whole, int count, cv::Range part) {
    std::vector<std::pair<int, int>> places;
    for (int number = 0; number < count; ++number) {
        const int place = whole.start + static_cast<int>((number + 0.5) * whole.size() / count);
        if (place >= part.start && place < part.end)
            places.emplace_back(number, place - part.start);
    }
    return places;
}

/// Asks for each block once. They must cover the patch's region.
Image gather(const PixelSource& pixels, const Patch& patch, const std::vector<cv::Rect>& blocks) {
    if (patch.step == 1 && blocks.size() == 1)
        return pixels(patch.region);
    const cv::Rect all = patch.region;
    Image samples;
    for (const cv::Rect block : blocks) {
        const Image part = pixels(block);
        const auto columns =
            placesWithin({all.x, all.br().x}, patch.size().width, {block.x, block.br().x});
        const auto rows =
            placesWithin({all.y, all.br().y}, patch.size().height, {block.y, block.br().y});
        const auto copy = [&](const cv::Mat& from, cv::Mat& to) {
            to.create(patch.size(), from.type());
            withSampleType(depthOf(from), [&]<typename Sample>(Sample /*zero*/) {
                for (const auto& [row, y] : rows)
                    for (const auto& [column, x] : columns)
                        to.at<Sample>(row, column) = from.at<Sample>(y, x);
            });
        };
        samples.planes.resize(part.planes.size());
        for (int plane = 0; plane < part.channels(); ++plane)
            copy(part.planes[plane], samples.planes[plane]);
        if (!part.alpha.empty())
            copy(part.alpha, samples.alpha);
    }
    return samples;
}

/// All of the image if that is fine enough, so that no pan has to wait.
Patch patchToKeep(const Filter& filter, cv::Size size, const Patch& wanted) {
    const Patch whole{{{}, size}, stepFor(filter, size.area())};
    const Patch near{wanted.region, stepFor(filter, wanted.region.area())};
    return whole.step <= std::max(near.step, wanted.step) ? whole : near;
}

Image derive(const Recipe& recipe, const Image& source, double white, const Patch& patch,
             const std::stop_token& stop) {
    // Any block of a layout needs all of the photo, which is therefore cut up only once.
    std::optional<SegmentedPhoto> photo;
    std::vector<cv::Mat> rows;
    if (recipe.layout)
        rows = photo.emplace(source, white, *recipe.layout, *makeCpuEngine()).channelsOf(recipe);
    Image channels = gather(
        [&](cv::Rect block) {
            if (photo)
                return Image{painted(rows, photo->numbersIn(block))};
            return channelsOf(source, recipe, white, block, *makeCpuEngine(), stop);
        },
        patch, blocksFor(recipe, patch.region));
    if (const cv::Mat known = visiblePixels(cropped(source, patch.region)); !known.empty())
        samplesOf({.planes = {known}}, {{{}, known.size()}, patch.step})
            .planes[0]
            .convertTo(channels.alpha, CV_32F, 1.0 / 255);
    // A filter is turned to meet the rows of its input.
    return withMetadata(std::move(channels), {.rows = metadataOf(source).rows});
}

} // namespace

Image samplesOf(const Image& image, const Patch& patch) {
    Image samples = gather(pixelsOf(image), patch, {patch.region});
    samples.metadata = image.metadata;
    return samples;
}

Filter forCachedChannels(Filter filter) {
    Recipe same{.bands = static_cast<int>(filter.channels->channels.size())};
    same.channels.resize(same.bands);
    std::iota(same.channels.begin(), same.channels.end(), 0);
    filter.channels = SharedRecipe(std::move(same));
    filter.source = {};
    return filter;
}

bool ChannelCache::holdsAll(const Filter& filter, double pixels) {
    return stepFor(filter, pixels) == 1;
}

Samples ChannelCache::channels(const Filter& filter, const Image& source, const Patch& wanted,
                               const std::stop_token& stop) {
    const Patch patch = patchToKeep(filter, source.size(), wanted);
    const double white = inputScale(filter, source);
    // Held while deriving, since another thread is likely to want the very same.
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        const Patch& kept = entry.samples.patch;
        return sharePixels(entry.source, source) && entry.white == white &&
               kept.step <= patch.step && (kept.region & patch.region) == patch.region &&
               entry.recipe == filter.channels;
    });
    if (found != entries_.end())
        entries_.splice(entries_.begin(), entries_, found);
    else
        entries_.push_front({filter.channels,
                             source,
                             white,
                             {patch, derive(*filter.channels, source, white, patch, stop)}});
    double total = 0;
    entries_.remove_if([&](const Entry& entry) {
        total += 1.0 * entry.samples.image.channels() * entry.samples.image.size().area();
        return total > largestTotal;
    });
    return entries_.front().samples;
}

std::pair<Filter, Image> ChannelCache::standIns(const Filter& filter, const Image& source,
                                                const std::stop_token& stop) {
    if (!holdsAll(filter, source.size().area()))
        return {filter, source};
    return {forCachedChannels(filter), channels(filter, source, {{{}, source.size()}}, stop).image};
}

Samples ChannelCache::output(const Filter& filter, const Image& source, const Patch& wanted,
                             const Apply& apply, const std::stop_token& stop) {
    const Filter inner = forCachedChannels(filter);
    const MaskSize window = footprint(inner);
    const Patch read{
        reachedPart(wanted.region, {window.width, window.height}, filter.border, source.size()),
        window.taps() == 1 ? wanted.step : 1};
    // A sample of the pixels has lost their neighbours, and a layout is worked out on its segments.
    if (filter.channels->layout
            ? !holdsAll(filter, source.size().area())
            : window.taps() > 1 && patchToKeep(filter, source.size(), read).step > 1)
        return {wanted, gather([&](cv::Rect block) { return apply(filter, source, block); }, wanted,
                               blocksFor(*filter.channels, wanted.region))};
    const auto [kept, image] = channels(filter, source, read, stop);
    if (kept.step > 1)
        return {kept, apply(inner, image, {{}, image.size()})};
    return {{wanted.region}, apply(inner, image, wanted.region - kept.region.tl())};
}

} // namespace evofilter::ui
