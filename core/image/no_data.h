// Pixels whose value is not known: how they are marked, and how far they reach.
#pragma once

#include "core/image/border.h"
#include "core/image/image.h"

#include <cmath>
#include <optional>
#include <span>

namespace evofilter {

/// 255 where a sample is finite and is not the no-data value. Empty if all are so.
cv::Mat knownSamples(const cv::Mat& plane, std::optional<double> noData = {});

/// 255 where all of a pixel's samples are known. Empty if all are so.
cv::Mat pixelsWithData(const Image& image);

/// The same, without the pixels that are wholly transparent.
cv::Mat visiblePixels(const Image& image);

/// The image with only these of its bands, so that gaps in the others do not count.
Image withBands(const Image& image, std::span<const int> bands);

/// For a file that marks a band of measurements, such as infrared, as alpha.
Image withAlphaAsBand(Image image);

/// Floats of the same values, with NaN where it is transparent or has no data, and no alpha.
Image withGapsAsNaN(const Image& image);

/// The plane with zeros in place of NaNs and infinities, which even a weight of 0 would not hide.
cv::Mat finiteSamples(const cv::Mat& plane);

/// The mean magnitude of the known samples in a few rows.
double typicalValue(const Image& image);

/// Keeps the known pixels whose whole neighbourhood is known. An empty mask stands for all 255.
cv::Mat withKnownNeighbours(const cv::Mat& known, cv::Size neighbourhood, Border border);

/// The part of an image that the neighbourhoods of a region's pixels read.
cv::Rect reachedPart(cv::Rect region, cv::Size neighbourhood, Border border, cv::Size image);

/// Gives a plane no data where `known` is 0, and only there: an integer sample that happens to have
/// that value moves by one level. `white` is the highest level that it may move to.
void markNoData(cv::Mat& plane, const cv::Mat& known, double noData, double white);

/// A sample that has more digits than a float, as a float. Only the no-data value itself becomes
/// NaN, and not those that would round to the same float.
inline float narrowed(double sample, double noData) {
    const auto rounded = static_cast<float>(sample);
    if (rounded != static_cast<float>(noData))
        return rounded;
    return sample == noData ? NAN
                            : std::nextafter(rounded, sample < noData ? -HUGE_VALF : HUGE_VALF);
}

/// For an image just decoded. A float one gets NaN for its file's no-data value, and NaN counts as
/// that value if the file gives none and a sample is not finite. A value that no sample can have is
/// dropped.
Image withNoDataSettled(Image image);

/// The way back, for writing: a float plane with `noData` in place of NaN.
cv::Mat withStoredNoData(const cv::Mat& plane, std::optional<double> noData);

} // namespace evofilter
