// Turns images, and the differences between them, into pictures for a screen.
#pragma once

#include "core/image/image.h"

#include <opencv2/core/matx.hpp>

namespace evofilter {

/// The sample values that are shown as black and as white.
struct DisplayRange {
    double black = 0;
    double white = 1;

    [[nodiscard]] DisplayRange scaled(double gain) const { return {black * gain, white * gain}; }
    /// Whether white is above black, by an amount that floats can divide by.
    [[nodiscard]] bool usable() const { return white - black > 1e-30 && white - black < 1e38; }
    bool operator==(const DisplayRange&) const = default;
};

/// The bits that an integer image really uses, or the finite values of a float one.
DisplayRange displayRange(const Image& image);

/// From the least to the greatest known sample. Not usable if there are no two that differ.
DisplayRange usedRange(const Image& image);

/// The largest size of the same shape within `bounds`, and never larger than `size`.
cv::Size shrunkToFit(cv::Size size, cv::Size bounds);

/// Grey, or red, green and blue. Of many bands, one from each third, with the last as red.
std::vector<cv::Mat> shownPlanes(const Image& image);

/// The image as 8-bit RGBA, averaged down to `size`.
cv::Mat renderImage(const Image& image, DisplayRange range, cv::Size size);

/// Fades an RGBA picture towards slate as its 8-bit weights, of any size, fall. Empty weights
/// change nothing.
cv::Mat dimmed(cv::Mat picture, const cv::Mat& weights);

/// Red, green and blue for a value from -1 (blue) through 0 (nearly black) to 1 (orange).
cv::Vec3b divergingColour(double value);

struct ErrorScale {
    /// Takes the output's samples to the target's units.
    double outputGain = 1;
    /// The error that gets the full colour.
    double limit = 1;
};

/// Output minus target for each channel, as floats in the target's units.
Image errorsOf(const Image& output, const Image& target, double outputGain);

/// A round limit that all but the largest half percent of the errors lie within. Pixels of weight 0
/// are passed over, and the rounding of an integer target never gets the full colour.
double errorLimitFor(const Image& output, const Image& target, double outputGain,
                     const cv::Mat& weights);

/// The colour of an error, as a share of the limit. A square root keeps small errors visible.
cv::Vec3b errorColour(double share);

/// Output minus target as 8-bit RGBA, from the channel that differs most. Pixels get their colour
/// before they are averaged down to `size`, so errors of opposite signs do not cancel.
cv::Mat renderError(const Image& output, const Image& target, ErrorScale scale, cv::Size size);

} // namespace evofilter
