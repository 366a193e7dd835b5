// Where an image's samples lie, and whether that puts it on another scale than other images.
#include "core/filter/levels.h"

#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"
#include "core/image/patch.h"

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter {
namespace {

/// Calls `use` with each plane of each page, and the mask of its visible samples, which is empty if
/// all are.
void forEachPlane(const Image& image, const auto& use) {
    for (const Image& page : pagesOf(image)) {
        const std::vector<Band>& bands = metadataOf(page).bands;
        for (int band = 0; band < page.channels(); ++band)
            if (bands.empty() || !bands[band].bad)
                use(page.planes[band], visiblePixels(withBands(page, {&band, 1})));
    }
}

/// The values beyond which `share` of the samples lie on either side, from an even spread of them.
SampleRange withoutTails(const Image& image, double share) {
    constexpr double enough = 20'000;
    const double all = 1.0 * image.size().area() * image.channels() * image.pages();
    // An odd step meets all colours of a mosaic.
    const int step = static_cast<int>(std::sqrt(all / enough)) | 1;
    std::vector<float> samples;
    forEachPlane(image, [&](const cv::Mat& plane, const cv::Mat& visible) {
        for (int y = std::min(step, plane.rows) / 2; y < plane.rows; y += step) {
            const cv::Mat1f row(plane.row(y));
            for (int x = y / step % std::min(step, plane.cols); x < plane.cols; x += step)
                if (visible.empty() || visible.at<uchar>(y, x) != 0)
                    samples.push_back(row(x));
        }
    });
    if (samples.empty())
        return {};
    const auto quantile = [&](double place) {
        const auto nth = samples.begin() + std::lround(place * (std::ssize(samples) - 1));
        std::ranges::nth_element(samples, nth);
        return *nth;
    };
    return {quantile(share), quantile(1 - share)};
}

/// The lowest and the highest of the visible samples that lie within `fence`, if there is one.
SampleRange extremes(const Image& image, std::optional<SampleRange> fence = {}) {
    std::optional<SampleRange> all;
    forEachPlane(image, [&](const cv::Mat& plane, cv::Mat counted) {
        if (cv::Mat within; fence) {
            cv::inRange(plane, fence->low, fence->high, within);
            counted = counted.empty() ? within : counted & within;
        }
        if (!counted.empty() && cv::countNonZero(counted) == 0)
            return;
        SampleRange own;
        cv::minMaxIdx(plane, &own.low, &own.high, nullptr, nullptr, counted);
        all = all ? SampleRange{std::min(all->low, own.low), std::max(all->high, own.high)} : own;
    });
    return all.value_or(SampleRange());
}

double spanOf(const Levels& levels) {
    return levels.high - levels.low;
}

double magnitudeOf(const Levels& levels) {
    return std::max(-levels.low, levels.high);
}

bool isAroundZero(const Levels& levels) {
    return levels.low < -0.2 * spanOf(levels);
}

/// Two exposures from one camera differ in their peaks, but stand on the same offset.
bool shareAPedestal(const ScaledLevels& image, const ScaledLevels& reference) {
    const double ratio = image.levels.low * image.gain / (reference.levels.low * reference.gain);
    const double dimmer =
        std::min(image.levels.high * image.gain, reference.levels.high * reference.gain);
    return ratio > 0.8 && ratio < 1.25 && image.levels.low * image.gain > 0.02 * dimmer;
}

/// `contrast` is the ratio of their spans.
bool differInSign(const ScaledLevels& image, const ScaledLevels& reference, double contrast) {
    const Levels& own = image.levels;
    const Levels& known = reference.levels;
    // Floats that were standardised or taken to a unit range span a few units at most.
    const bool normalised = image.depth == Depth::Float32 && spanOf(own) < 10;
    const double shift = std::abs(own.low * image.gain / reference.gain - known.low);
    constexpr double signBit = 32768; // by which signed samples move when they are stored unsigned
    if (contrast > 0.5 && contrast < 2 && shift > 16 * spanOf(known) &&
        std::abs(shift - signBit) < spanOf(known))
        return true;
    if (isAroundZero(known))
        return (own.low >= 0 && (contrast >= 0.1 || image.depth != Depth::Float32)) ||
               (normalised && spanOf(known) > 10 && contrast < 1.0 / 30);
    return isAroundZero(own) && known.low >= -0.02 * spanOf(known) &&
           (contrast >= 0.25 || (normalised && spanOf(own) > 1));
}

bool hasFewerBits(const ScaledLevels& image, const ScaledLevels& reference, double white) {
    const Levels& own = image.levels;
    const double ownWhite = likelyWhite(own, image.depth);
    const double stretch = white / (ownWhite * image.gain);
    if (stretch < 3 || own.top > 1.1 * ownWhite)
        return false;
    // Two bits fewer are two stops darker, unless the samples also clip there.
    if (stretch < 8)
        return own.top > 0.997 * ownWhite && own.top <= ownWhite;
    const double gain = stretch * image.gain / reference.gain;
    const double contrast = gain * spanOf(own) / spanOf(reference.levels);
    const double brightness = gain * own.high / reference.levels.high;
    // Nothing says that files of two depths, or so far apart, are on one scale.
    if (stretch > 100 || image.depth != reference.depth)
        return contrast >= 0.25;
    return own.top > ownWhite / 2 && contrast >= 0.5 && brightness >= 0.7 && brightness <= 2;
}

SampleRange withoutOutliers(const Image& image, SampleRange all) {
    const auto [low, high] = withoutTails(image, 0.005);
    const SampleRange fence{low - (high - low), high + (high - low)};
    return high > low && (all.low < fence.low || all.high > fence.high) ? extremes(image, fence)
                                                                        : all;
}

} // namespace

Levels levelsOf(const Image& image) {
    const auto [low, high] = withoutTails(image, 0.02);
    if (image.depth() == Depth::UInt8)
        return {low, high, 255, 255};
    const SampleRange all = extremes(image);
    return {low, high, withoutOutliers(image, all).high, all.high};
}

SampleRange usualRange(const Image& image) {
    return withoutOutliers(image, extremes(image));
}

double likelyWhite(const Levels& levels, Depth depth) {
    // Floats overshoot their white: a little after a filter, and many times in highlights.
    constexpr double brightestHighlight = 16;
    if (depth == Depth::Float32 && magnitudeOf(levels) <= brightestHighlight)
        return 1;
    const double top = depth == Depth::Float32 ? magnitudeOf(levels) / 1.1 : levels.top;
    for (const double white : {255, 1023, 4095, 16383, 65535})
        if (top <= white + 1) // which rounding can reach
            return white;
    return std::pow(10, std::ceil(std::log10(top)));
}

std::optional<ScaleFault> scaleFault(const ScaledLevels& image, const ScaledLevels& reference) {
    const Levels& own = image.levels;
    const Levels& known = reference.levels;
    const double contrast = spanOf(own) * image.gain / (spanOf(known) * reference.gain);
    const bool flat = spanOf(own) <= 0.02 * magnitudeOf(own) && !(contrast > 0.25);
    if (flat || shareAPedestal(image, reference))
        return std::nullopt;
    if (differInSign(image, reference, contrast))
        return ScaleFault::Signs;
    const double white = likelyWhite(known, reference.depth) * reference.gain;
    const double usual = magnitudeOf(known) * reference.gain;
    // In a sparse image, most values are only the background.
    const double limit =
        std::max(std::clamp(1.5 * white, 3 * usual, 10 * usual), 1.5 * known.top * reference.gain);
    if (magnitudeOf(own) * image.gain > limit)
        return ScaleFault::Brighter;
    return hasFewerBits(image, reference, white) ? std::optional(ScaleFault::FewerBits)
                                                 : std::nullopt;
}

std::string describe(const Levels& levels) {
    return fmt::format("from {:.5g} to {:.5g}", levels.low, levels.high);
}

} // namespace evofilter
