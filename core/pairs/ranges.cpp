// Works out what the sample values of sources and targets mean.
#include "core/pairs/ranges.h"

#include "core/base/error.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"

#include <opencv2/core.hpp>

#include <bit>

namespace evofilter {
namespace {

/// Takes whichever of 1 and the partner's scale makes the two images more alike in brightness.
/// A float image of edges is far darker than its partner, so the line is drawn nearer to 1.
double floatScale(const Image& floats, const Image& integers, double native, FloatRange choice) {
    if (choice != FloatRange::Auto)
        return choice == FloatRange::Native ? native : 1;
    const double ratio = typicalValue(floats) / (typicalValue(integers) / native);
    return ratio > std::cbrt(native) ? native : 1;
}

/// The highest white of the 16-bit images in one role; 0 if there are none.
double highestWhite(std::span<const ImagePair> pairs, Image ImagePair::* role) {
    double white = 0;
    for (const ImagePair& pair : pairs)
        if ((pair.*role).depth() == Depth::UInt16)
            white = std::max(white, whiteOf(pair.*role));
    return white;
}

/// A white that the files declare, such as 4095, is the scale. But a plain 16-bit partner is most
/// often the same data saved by a tool that cannot declare it, so then values count as they are.
ValueRange rangeIn(std::span<const ImagePair> pairs, Image ImagePair::* role,
                   Image ImagePair::* partner) {
    ValueRange range = nominalRange((pairs.front().*role).depth());
    if (range.depth == Depth::UInt16) {
        range.high = highestWhite(pairs, role);
        if (highestWhite(pairs, partner) < range.scale)
            range.scale = range.high;
    }
    return range;
}

/// Data of fewer bits than its file shows as a plateau of samples at 2^bits - 1, with none above.
/// A low maximum alone is only a dark picture.
double clipLimit(std::span<const ImagePair> pairs) {
    const Depth depth = pairs.front().target.depth();
    std::vector<cv::Mat> planes;
    double top = 0;
    for (const ImagePair& pair : pairs) {
        if (depth != Depth::UInt16 || pair.target.depth() != depth)
            return nominalScale(depth);
        for (cv::Mat plane : pair.target.planes) {
            if (const cv::Mat known = knownSamples(plane, metadataOf(pair.target).noData);
                !known.empty())
                plane = plane.clone().setTo(0, known == 0);
            top = std::max(top, cv::norm(plane, cv::NORM_INF));
            planes.push_back(plane);
        }
    }
    if (top < 255 || top == nominalScale(depth) ||
        !std::has_single_bit(static_cast<unsigned>(top) + 1))
        return nominalScale(depth);

    constexpr int levelsBelow = 16;
    double atTop = 0;
    double justBelow = 0;
    for (const cv::Mat& plane : planes) {
        atTop += cv::countNonZero(plane == top);
        justBelow += cv::countNonZero(plane >= top - levelsBelow);
    }
    const double perLevel = (justBelow - atTop) / levelsBelow;
    return atTop >= 4 * perLevel + 4 ? top : nominalScale(depth);
}

} // namespace

void requireWholeLevels(const PairRanges& ranges) {
    if (!ranges.source.clips())
        throw Error("An integer mask needs a source of whole numbers, and this one is float.");
    if (ranges.target.clips() && ranges.source.scale != ranges.target.scale)
        throw Error(
            "An integer mask needs a source and a target on one scale, but their whites are "
            "{} and {}.",
            ranges.source.scale, ranges.target.scale);
}

PairRanges labelRanges(std::span<const ImagePair> pairs) {
    Depth deepest = Depth::UInt8;
    for (const ImagePair& pair : pairs)
        deepest = std::max(deepest, pair.target.depth());
    return {rangeOf(pairs.front().source), nominalRange(deepest)};
}

PairRanges findRanges(std::span<const ImagePair> pairs, FloatRange floatRange,
                      std::vector<std::string>& notes) {
    const Image& source = pairs.front().source;
    const Image& target = pairs.front().target;
    PairRanges ranges{rangeIn(pairs, &ImagePair::source, &ImagePair::target),
                      rangeIn(pairs, &ImagePair::target, &ImagePair::source)};

    if (ranges.source.clips() != ranges.target.clips()) {
        const bool floatTarget = ranges.source.clips();
        double& scale = floatTarget ? ranges.target.scale : ranges.source.scale;
        scale = floatTarget ? floatScale(target, source, ranges.source.scale, floatRange)
                            : floatScale(source, target, ranges.target.scale, floatRange);
        if (floatRange == FloatRange::Auto)
            notes.push_back(fmt::format(
                "The float {} is taken to run from 0 to {}. The range setting overrides that.",
                floatTarget ? "target" : "source", scale));
    }
    if (ranges.target.clips()) {
        if (ranges.target.high == nominalScale(target.depth()))
            ranges.target.high = clipLimit(pairs);
        if (ranges.target.high < ranges.target.scale)
            notes.push_back(fmt::format("The target holds {}-bit data: it clips at {}.",
                                        std::ceil(std::log2(ranges.target.high + 1)),
                                        ranges.target.high));
    }
    return ranges;
}

} // namespace evofilter
