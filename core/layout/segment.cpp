// A region of a photo, and its cues.
#include "core/layout/segment.h"

#include "core/image/colour.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

double lumaOf(const Segment& segment) {
    double luma = 0;
    for (int channel = 0; channel < 3; ++channel)
        luma += lumaWeights[channel] * segment.mean(cue_sum::colour + channel);
    return luma;
}

double edgesOf(const Segment& segment, int octave) {
    const int first = cue_sum::texture + octave * cue_sum::bankFilters;
    return segment.mean(first) + segment.mean(first + 1);
}

/// Weighted by how much of each superpixel's bounds lies in a part of the photo.
Look lookWithin(const std::vector<Segment>& superpixels, cv::Rect2d part) {
    Look sum;
    double weight = 1e-9;
    for (const Segment& segment : superpixels) {
        const double inside =
            segment.area() * (cv::Rect2d(segment.bounds) & part).area() / segment.bounds.area();
        sum += inside * lookOf(segment);
        weight += inside;
    }
    return sum / weight;
}

/// By least squares, drawn towards the middle as if by a few lines that pass through it.
cv::Point2d vanishingPointOf(const Segment& whole) {
    const double* sums = &whole.sums[cue_sum::vanishing];
    const double pull = 0.2 * whole.area();
    const cv::Size2d size = whole.bounds.size();
    const cv::Vec2d point =
        cv::Matx22d(sums[0] + pull, sums[1], sums[1], sums[2] + pull)
            .solve(cv::Vec2d(sums[3] + pull * size.width / 2, sums[4] + pull * size.height / 2),
                   cv::DECOMP_LU);
    return {std::clamp(point[0] / size.width, 0.0, 1.0),
            std::clamp(point[1] / size.height, 0.0, 1.0)};
}

} // namespace

Segment& Segment::operator+=(const Segment& other) {
    std::ranges::transform(sums, other.sums, sums.begin(), std::plus());
    bounds |= other.bounds;
    return *this;
}

Look lookOf(const Segment& segment) {
    const auto level = [&](int channel) {
        return std::log(8 + segment.mean(cue_sum::colour + channel));
    };
    Look look{level(1), 4 * (level(0) - level(1)), 4 * (level(2) - level(1))};
    for (int octave = 0; octave < CueInputs::octaves; ++octave)
        look[3 + octave] = std::log(8 + edgesOf(segment, octave)) / 4;
    return look;
}

SceneCues::SceneCues(const std::vector<Segment>& superpixels) {
    for (const Segment& segment : superpixels)
        whole_ += segment;
    vanishing_ = vanishingPointOf(whole_);
    const cv::Size2d size = whole_.bounds.size();
    above_ = lookWithin(superpixels, {0, 0, size.width, size.height / 8});
    underfoot_ = lookWithin(superpixels,
                            {size.width / 4, 0.8 * size.height, size.width / 2, size.height / 5});
}

std::vector<float> SceneCues::cuesOf(const Segment& segment) const {
    std::vector<float> cues;
    const auto add = [&](std::initializer_list<double> values) {
        cues.insert(cues.end(), values.begin(), values.end());
    };
    const auto deviation = [](double squares, double mean) {
        return std::sqrt(std::max(squares - mean * mean, 0.0));
    };

    const Look look = lookOf(segment);
    const double luma = lumaOf(segment);
    add({luma / 255, look[1], look[2], segment.mean(cue_sum::colour + 4) / 255,
         std::log1p(deviation(segment.mean(cue_sum::colour + 3), luma)),
         std::log((8 + luma) / (8 + lumaOf(whole_))), look[1] - underfoot_[1],
         look[2] - underfoot_[2], look[0] - underfoot_[0], cv::norm(look - underfoot_),
         cv::norm(look - above_)});

    for (int octave = 0; octave < CueInputs::octaves; ++octave) {
        const auto response = [&](int filter) {
            return segment.mean(cue_sum::texture + octave * cue_sum::bankFilters + filter);
        };
        const double edges = 1 + edgesOf(segment, octave);
        add({std::log(edges), (response(1) - response(0)) / edges,
             std::abs(response(2) - response(3)) / edges, response(4) / edges});
    }

    const cv::Size2d size = whole_.bounds.size();
    const double x = segment.mean(cue_sum::place);
    const double y = segment.mean(cue_sum::place + 1);
    const cv::Rect2d bounds = segment.bounds;
    add({std::abs(x / size.width - 0.5), y / size.height, bounds.y / size.height,
         bounds.br().y / size.height, deviation(segment.mean(cue_sum::place + 2), x) / size.width,
         deviation(segment.mean(cue_sum::place + 3), y) / size.height,
         std::log(segment.area() / whole_.area()), segment.area() / bounds.area()});

    // A slanted line runs towards the vanishing point if it rises on the left, or falls on the
    // right.
    const auto lines = [&](int direction) {
        return std::sqrt(segment.mean(cue_sum::lines + direction));
    };
    const int towards = x / size.width < vanishing_.x ? 2 : 3;
    add({lines(0), lines(1), lines(towards), lines(5 - towards), y / size.height - vanishing_.y,
         x / size.width - vanishing_.x});
    return cues;
}

} // namespace evofilter
