// The labelled pixels that classifiers are scored on.
#pragma once

#include "core/base/portable.h"
#include "core/fitness/engine.h"
#include "core/fitness/loss.h"

#include <opencv2/core/mat.hpp>

namespace evofilter {

/// What a candidate means: for each class, a weight for each feature and then a bias.
struct LabelModel {
    static constexpr int tilePixels = 256;

    int classes = 2;
    int features = 1;
    Loss loss = Loss::CrossEntropy;

    [[nodiscard]] EVOFILTER_PORTABLE int parameters() const { return classes * (features + 1); }
    /// A Scorer writes so many sums for each candidate: its cross-entropy, or for F1 the weight
    /// of the pixels that it takes for each class, and of those that it does so rightly.
    [[nodiscard]] EVOFILTER_PORTABLE int sums() const { return loss == Loss::F1 ? 2 * classes : 1; }
    /// A tile is a row of pixels for each feature, one of class numbers and one of weights.
    [[nodiscard]] EVOFILTER_PORTABLE int tileSize() const { return (features + 2) * tilePixels; }
};

struct LabelSet {
    LabelModel model{};
    /// One to a row. Pixels that only fill one up have no weight.
    cv::Mat1f tiles{};
};

} // namespace evofilter
