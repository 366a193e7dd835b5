// A photo as a table of segments, on which a recipe's stages and a classifier's masks run.
#pragma once

#include "core/channels/recipe.h"
#include "core/fitness/engine.h"
#include "core/image/image.h"
#include "core/layout/superpixels.h"

namespace evofilter {

/// Tables are planes with a column for each superpixel and a row for each segmentation, the
/// superpixels' own first. An entry is about the segment that holds that superpixel there.
class SegmentedPhoto {
public:
    /// `white` is the photo's sample value for white. Throws an Error unless it is grey or colour.
    SegmentedPhoto(const Image& photo, double white, const Layout& layout, const Engine& engine);

    [[nodiscard]] int superpixels() const { return superpixels_.count; }
    /// The number of each segment.
    [[nodiscard]] const cv::Mat1i& segments() const { return segments_; }
    /// A table for each of the recipe's channels.
    [[nodiscard]] std::vector<cv::Mat> tablesOf(const Recipe& recipe) const;
    /// One row for each: its mean over the segmentations.
    [[nodiscard]] std::vector<cv::Mat> channelsOf(const Recipe& recipe) const;

    /// The superpixel of each pixel in a region of the photo.
    [[nodiscard]] cv::Mat1i numbersIn(cv::Rect region) const;

private:
    cv::Size size_;
    Superpixels superpixels_;
    cv::Mat1i segments_;
    std::vector<cv::Mat1f> cues_;
};

/// Planes in which each pixel has the value of its superpixel in a row.
std::vector<cv::Mat> painted(std::span<const cv::Mat> rows, const cv::Mat1i& numbers);

} // namespace evofilter
