// Reads pairs from their files, and says which of their pixels count.
#include "core/pairs/pair_files.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/image_file.h"
#include "core/image/colour.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/pairs/pixel_weights.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

namespace evofilter {

std::vector<ImagePair> readPairs(std::span<const std::string> files, const std::stop_token& stop) {
    std::vector<ImagePair> pairs(files.size() / 2);
    tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t i) {
        throwIfStopped(stop);
        (i % 2 == 0 ? pairs[i / 2].source : pairs[i / 2].target) = readImage(files[i]);
    });
    for (ImagePair& pair : pairs)
        pair.target = inRowOrder(pair.target, metadataOf(pair.source).rows);
    return pairs;
}

cv::Mat weightsFrom(const Image& image) {
    requireGreyOrColour(image, "a weight image");
    if (image.pages() > 1)
        throw Error(
            "The weight image {} has {} pages, and one serves all pages of a pair. Put such "
            "as [page=1] after its name.",
            image.name, image.pages());
    const double white = whiteOf(image);
    cv::Mat grey = finiteSamples(image.planes.front());
    if (image.channels() == 3) {
        cv::Mat luma = cv::Mat::zeros(image.size(), CV_32F);
        for (int channel = 0; channel < 3; ++channel)
            cv::addWeighted(luma, 1, finiteSamples(image.planes[channel]), lumaWeights.at(channel),
                            0, luma, CV_32F);
        grey = luma;
    }
    if (!image.alpha.empty()) {
        const cv::Mat alpha = finiteSamples(image.alpha);
        cv::Mat seen;
        cv::multiply(grey, alpha, seen, 1 / nominalScale(image.depth()), CV_32F);
        const bool blackOnClear =
            cv::countNonZero(seen) == 0 && cv::countNonZero(alpha) < image.size().area();
        if (blackOnClear)
            alpha.convertTo(seen, CV_32F, white / nominalScale(image.depth()));
        grey = seen;
    }
    if (const cv::Mat known = pixelsWithData(image); !known.empty())
        grey = grey.clone().setTo(0, known == 0);

    double darkest = 0;
    double brightest = 0;
    cv::minMaxIdx(grey, &darkest, &brightest);
    if (darkest < 0)
        throw Error("The weight image {} has values below zero, down to {:.3g}.", image.name,
                    darkest);
    const bool ownScale = brightest > white || (brightest > 0 && brightest < white / 16);
    cv::Mat weights;
    grey.convertTo(weights, CV_8U, 255 / (ownScale ? brightest : white));
    return weights;
}

bool weightsFit(const ImagePair& pair, const cv::Mat& weights) {
    return weights.size() == pair.source.size() || weights.size() == pair.target.size();
}

void requireWeightsFit(const ImagePair& pair, const cv::Mat& weights, std::string_view name) {
    if (!weightsFit(pair, weights))
        throw Error("The weight image {} is {} x {} pixels, but the source {} is {} x {}. They "
                    "must have the same size.",
                    name, weights.cols, weights.rows, pair.source.name, pair.source.size().width,
                    pair.source.size().height);
}

cv::Mat weightsWithin(const ImagePair& pair, cv::Rect region) {
    const cv::Size size = pair.source.size();
    if ((region & cv::Rect({}, size)) != region)
        throw Error("The region {},{},{}x{} does not lie within the source {}, which is {} x {}.",
                    region.x, region.y, region.width, region.height, pair.source.name, size.width,
                    size.height);
    if (!pair.weight.empty() && pair.weight.size() != size)
        throw Error("A region is measured in the source {}, so the weight image must have its "
                    "size too.",
                    pair.source.name);
    cv::Mat weights = cv::Mat::zeros(size, CV_8U);
    if (pair.weight.empty())
        weights(region) = 255;
    else
        pair.weight(region).copyTo(weights(region));
    return weights;
}

cv::Rect parseRegion(std::string_view text) {
    std::array<int, 4> numbers{};
    std::string_view rest = text;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto end = i == 3 ? rest.size() : rest.find_first_of(i == 2 ? ",xX" : ",");
        const auto number = parseNumber<int>(trimmed(rest.substr(0, end)));
        if (end == std::string_view::npos || !number || *number < (i < 2 ? 0 : 1) ||
            *number > limits::imagePixels)
            throw UsageError("A region is its left, its top, and its width x height, such as "
                             "10,20,300x200, not '{}'.",
                             text);
        numbers.at(i) = *number;
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

} // namespace evofilter
