// The pairs' segments, each with the labelled area that it has of each class.
#pragma once

#include "core/apply/segmented_photo.h"
#include "core/learn/labels/labelled_pixels.h"

namespace evofilter {

class LabelledSegments {
public:
    /// `frame` gives the classes, the source's range and a recipe for layout. Throws an Error
    /// unless two classes have pixels that count.
    LabelledSegments(std::span<const ImagePair> pairs, const Filter& frame, double holdOut,
                     const Engine& engine, const std::stop_token& stop);

    /// For training: a sample for each class in each segment of every segmentation.
    [[nodiscard]] LabelledSamples segments(const Recipe& recipe) const;
    /// A sample for each class in each superpixel, with the channels combined over the
    /// segmentations. Whole photos are held out, if there are enough.
    [[nodiscard]] LabelledPixels::Samples superpixels(const Recipe& recipe) const;

private:
    struct Photo {
        std::optional<SegmentedPhoto> segmented{};
        /// A row for each superpixel and a column for each class, as shares of the photo.
        cv::Mat1d areas{};
    };

    [[nodiscard]] LabelledSamples gather(std::span<const Photo> photos, const Recipe& recipe,
                                         bool combined) const;

    int classes_;
    /// Those for training first, each of them twice.
    std::vector<Photo> photos_;
    std::size_t training_ = 0;
};

} // namespace evofilter
