// Keeps derived channels, which are costly and stay the same while a run changes its masks.
#pragma once

#include "core/filter/filter.h"
#include "core/image/patch.h"

#include <list>
#include <mutex>
#include <stop_token>

namespace evofilter::ui {

/// An image with one pixel for each of the patch's picture.
struct Samples {
    Patch patch{};
    Image image{};
};

/// The pixels of an image at those places.
Image samplesOf(const Image& image, const Patch& patch);

/// The filter that does the same to a float image of its channels, and is still a classifier if it
/// was one.
Filter forCachedChannels(Filter filter);

/// For any thread but the GUI's. It holds a few hundred megabytes, so a large part of an image is
/// kept as a sample of its pixels.
class ChannelCache {
public:
    /// Such as classify or applyFilter.
    using Apply = std::function<Image(const Filter&, const Image&, cv::Rect)>;

    /// Whether the filter's channels can be kept for every one of so many pixels.
    [[nodiscard]] static bool holdsAll(const Filter& filter, double pixels);

    /// The filter's channels in at least the wanted region. Pixels without data are transparent.
    Samples channels(const Filter& filter, const Image& source, const Patch& wanted,
                     const std::stop_token& stop);

    /// What `apply` makes of at least that region.
    Samples output(const Filter& filter, const Image& source, const Patch& wanted,
                   const Apply& apply, const std::stop_token& stop);

    /// A filter and an image that give the same as these two, at less cost if all can be kept.
    std::pair<Filter, Image> standIns(const Filter& filter, const Image& source,
                                      const std::stop_token& stop);

private:
    struct Entry {
        SharedRecipe recipe;
        Image source;
        double white;
        Samples samples;
    };

    std::mutex mutex_;
    /// The most recently used first.
    std::list<Entry> entries_;
};

} // namespace evofilter::ui
