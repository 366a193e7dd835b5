// A sample of the pairs' labelled pixels, at which any recipe's channels can be read.
#pragma once

#include "core/learn/channel_choice.h"
#include "core/numeric/classifier_fit.h"

namespace evofilter {

class LabelledPixels {
public:
    /// `frame` gives the classes, the source's range and the first recipe. Throws an Error unless
    /// two classes have pixels that count.
    LabelledPixels(std::span<const ImagePair> pairs, const Filter& frame, double holdOut);

    [[nodiscard]] int trainingCount() const { return training_; }

    struct Samples {
        LabelledSamples training;
        /// Whole squares of the images, and none if there are few labels.
        LabelledSamples heldOut;
    };
    /// The features are the channels under a mask of that size, in the order of its weights.
    [[nodiscard]] Samples read(const Recipe& recipe, MaskSize size, const Engine& engine,
                               const std::stop_token& stop) const;

private:
    struct Pixel {
        cv::Point place;
        int block = 0;
        int label = 0;
        float weight = 1;
    };

    void putAside(double share);

    std::span<const ImagePair> pairs_;
    Filter frame_;
    std::vector<PairBlock> blocks_;
    /// In random order, but those for training first.
    std::vector<Pixel> pixels_;
    int training_ = 0;
};

} // namespace evofilter
