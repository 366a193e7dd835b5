// The part of an image that is on screen, and how to get its pixels at a bounded cost.
#pragma once

#include "core/image/image.h"

#include <functional>

namespace evofilter {

struct Patch {
    cv::Rect region{};
    /// The image's pixels along each side of one pixel of the picture.
    int step = 1;

    /// Of the picture.
    [[nodiscard]] cv::Size size() const;
    [[nodiscard]] Patch within(cv::Size image) const {
        return {region & cv::Rect({}, image), step};
    }
    bool operator==(const Patch&) const = default;
};

/// Covers `visible` and a margin, at no less than `scale` screen pixels to a pixel. It lies on a
/// grid, so that a small pan changes nothing and a large one averages the same pixels together.
Patch patchFor(cv::Rect2d visible, double scale);

/// From top to bottom, each of about a megapixel. Their pictures stack into the patch's.
std::vector<Patch> bandsOf(const Patch& patch);

/// Of a stack's first page. Shares the image's samples, and keeps its place on the ground.
Image cropped(Image image, cv::Rect part);

/// Gives any rectangle of an image, which it may have to compute.
using PixelSource = std::function<Image(cv::Rect)>;

PixelSource pixelsOf(const Image& image);

/// One row of pixels for each row of the patch's picture, and up to two pixels for each of its
/// columns. Only those rows are asked for.
Image sampled(const PixelSource& pixels, const Patch& patch);

} // namespace evofilter
