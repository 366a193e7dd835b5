// Computes the inputs of programs for swatches of one channel of an output.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"
#include "core/image/plane.h"
#include "core/program/swatch_layout.h"

namespace evofilter {

/// Statistics are those of the image as the border rule extends it. They are taken on the samples
/// and scaled last, so whole numbers give exact ties. A sample that is not a number counts as 0,
/// and grey stands in for any colour.
/// One thread uses one maker.
class SwatchMaker {
public:
    SwatchMaker(const Filter& filter, const Image& source, int output, const SwatchLayout& layout);

    /// Fills in the inputs of the swatch whose first pixel is `corner`.
    void make(cv::Point corner, float* swatch);

    /// A weighted sum of the samples around a pixel.
    struct Taps {
        std::vector<std::pair<int, float>> placesAndWeights{};
        float bias = 0;
        float divisor = 1;
    };

private:
    /// There is a window for each channel, and then this one for their luma.
    [[nodiscard]] int lumaWindow() const { return static_cast<int>(channels_.size()); }
    [[nodiscard]] int placeOf(int window, int dx = 0, int dy = 0) const;
    [[nodiscard]] Taps linearTaps(const Filter& filter, int output) const;
    [[nodiscard]] Taps tapsOf(const Input& input) const;
    void load(cv::Point corner);

    SwatchLayout layout_;
    Border border_;
    float scale_;
    std::vector<PlaneView> channels_;
    /// The window that `p` reads.
    int own_;
    bool readsAllChannels_;
    /// How far windows extend beyond a swatch's inputs.
    cv::Size halo_;
    cv::Size window_;
    std::vector<float> samples_;
    std::array<Taps, inputCount> taps_;
};

} // namespace evofilter
