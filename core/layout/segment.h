// A region of a photo, by sums over its pixels, and the cues that follow from those.
#pragma once

#include "core/channels/pixel_cues.h"

#include <opencv2/core/types.hpp>

#include <array>
#include <string>
#include <vector>

namespace evofilter {

struct Segment {
    std::array<double, cue_sum::count> sums{};
    cv::Rect bounds{};

    [[nodiscard]] double area() const { return sums[cue_sum::area]; }
    [[nodiscard]] double mean(int sum) const { return sums[sum] / area(); }
    Segment& operator+=(const Segment& other);
};

/// A point in a space in which regions that look alike are near: colour, and texture by octave.
using Look = cv::Vec<double, 3 + CueInputs::octaves>;
Look lookOf(const Segment& segment);

/// What the segments of one photo are seen against.
class SceneCues {
public:
    explicit SceneCues(const std::vector<Segment>& superpixels);

    /// In the order of cueNames().
    [[nodiscard]] std::vector<float> cuesOf(const Segment& segment) const;

private:
    Segment whole_;
    /// Where the photo's slanted lines meet, as a share of its width and height.
    cv::Point2d vanishing_;
    /// Of what lies at the top, and at the bottom in the middle.
    Look above_;
    Look underfoot_;
};

} // namespace evofilter
