// Tries every mask size up to a limit at once, with one colour model.
#pragma once

#include "core/learn/training_data.h"

namespace evofilter {

struct SizeTrial {
    Structure structure{};
    /// The mean absolute error on held-out pixels.
    double loss = std::numeric_limits<double>::infinity();
    /// Whether rounding accounts for all of it, so that nothing can do better.
    bool exact = false;
};

/// Fits masks by least squares on most blocks of pixels and judges them on the others. Each call
/// gives less weight to the pixels that the one before could not explain, so that outliers do not
/// hide what a larger mask gains.
class SizeTrials {
public:
    /// Pixels within `margin` of an edge are left out.
    SizeTrials(TrainingData& data, ColourModel colour, cv::Size margin, std::stop_token stop)
        : data_(data), colour_(colour), margin_(margin), stop_(std::move(stop)) {}

    /// The first of `sizes`, which must each fit in the next, that is about as good as the best.
    /// Nothing if there are too few pixels for the last.
    std::optional<SizeTrial> smallestGood(std::span<const MaskSize> sizes);

private:
    struct Pilot {
        MaskSize size;
        std::vector<float> candidate;
        double loss;
    };

    TrainingData& data_;
    ColourModel colour_;
    cv::Size margin_;
    std::stop_token stop_;
    /// The last call's largest mask, for each of the target's channels.
    std::vector<Pilot> pilots_;
};

} // namespace evofilter
