// Pairs made ready for training, from which a set can be cut for any mask.
#include "core/learn/training_data.h"

#include "core/apply/correlate.h"
#include "core/base/error.h"
#include "core/image/colour.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

std::vector<Plane> planesOf(const Image& image, const ValueRange& range, bool linearLight) {
    const double scale = image.depth() == range.depth ? range.scale : whiteOf(image);
    std::vector<Plane> planes;
    for (const cv::Mat& samples :
         std::span(image.planes).first(isGrey(image) ? 1 : image.channels())) {
        const cv::Mat finite = finiteSamples(samples);
        planes.push_back(linearLight ? Plane{toLinear(finite, scale)} : Plane{finite, scale});
    }
    return planes;
}

/// Grey stands in for any channel.
const Plane& channelOf(const std::vector<Plane>& planes, int channel) {
    return planes[channel % planes.size()];
}

} // namespace

TrainingData::TrainingData(std::span<const ImagePair> pairs, const PairRanges& ranges,
                           bool linearLight, bool derived)
    : mixedBands_(derived ? pairs.front().source.channels() : 3), derived_(derived) {
    const ValueRange& range = ranges.target;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    for (const ImagePair& pair : pairs) {
        const Pair& ready =
            pairs_.emplace_back(Pair{.source = planesOf(pair.source, ranges.source, linearLight),
                                     .target = planesOf(pair.target, range, linearLight),
                                     .weights = PixelWeights(pair)});
        sourceChannels_ = std::max(sourceChannels_, static_cast<int>(ready.source.size()));
        targetChannels_ = std::max(targetChannels_, static_cast<int>(ready.target.size()));
        for (const auto& [samples, scale] :
             std::span(ready.target).first(range.clips() ? 0 : ready.target.size())) {
            double low = 0;
            double high = 0;
            cv::minMaxIdx(samples, &low, &high);
            lowest = std::min(lowest, low / scale);
            highest = std::max(highest, high / scale);
        }
    }

    const auto limit = [&](double sample) {
        return static_cast<float>(linearLight ? toLinear(sample / range.scale)
                                              : sample / range.scale);
    };
    limits_ = {.low = limit(range.low), .high = limit(range.high)};
    if (range.clips())
        limits_.dataRange = limits_.high - limits_.low;
    else if (highest > lowest)
        limits_.dataRange = static_cast<float>(highest - lowest);
    quantum_ = range.clips() ? 1 / range.scale : 2e-6 * std::max(highest, -lowest);
}

cv::Size TrainingData::largestSize() const {
    const auto sizeOf = [](const Pair& pair) { return pair.target.front().samples.size(); };
    return sizeOf(*std::ranges::max_element(pairs_, {},
                                            [&](const Pair& pair) { return sizeOf(pair).area(); }));
}

Model TrainingData::model(const Structure& structure, Border border, Loss loss) const {
    Model model = limits_;
    model.size = structure.size;
    model.inputs = structure.colour == ColourModel::Mixing ? mixedBands_ : 1;
    model.border = border;
    model.loss = loss;
    return model;
}

std::vector<Sheet> TrainingData::sheets(const Model& model, ColourModel colour, int targetChannel) {
    const int reach = model.loss == Loss::Ssim ? ssimReach : 0;
    std::vector<Sheet> sheets;
    for (Pair& pair : pairs_) {
        Sheet& sheet = sheets.emplace_back(
            Sheet{.inputs = {channelOf(pair.source, targetChannel)},
                  .target = channelOf(pair.target, targetChannel),
                  .weight = {pair.weights.forMask(model.size, model.border, reach), 255}});
        if (colour == ColourModel::Mixing) {
            sheet.inputs.clear();
            for (int band = 0; band < mixedBands_; ++band)
                sheet.inputs.push_back(channelOf(pair.source, band));
        } else if (colour == ColourModel::Luma && pair.source.size() == 3) {
            splitLuma(pair);
            sheet.inputs = {pair.luma};
            sheet.base = pair.chroma[targetChannel];
        }
    }
    return sheets;
}

void requireFewEnoughWeights(std::ptrdiff_t weights) {
    if (weights > limits::filterWeights)
        throw UsageError("That filter would have {} weights, and the limit is {}. Choose a smaller "
                         "mask, a simpler colour model or fewer channels.",
                         weights, limits::filterWeights);
}

void requirePixels(TileRange all, Loss loss) {
    if (all.count == 0 && loss == Loss::Ssim)
        throw Error(
            "No pixel can be trained on: SSIM needs a whole 11 x 11 window of known pixels, "
            "and room for the mask around it.");
    if (all.count == 0)
        throw Error(
            "No pixel can be trained on: each has no weight, is transparent or not a number, "
            "or has such a pixel under the mask.");
}

void TrainingData::splitLuma(Pair& pair) {
    if (!pair.luma.empty())
        return;
    const std::array views{pair.source[0].view(), pair.source[1].view(), pair.source[2].view()};
    const auto mix = [&](const std::vector<double>& weights) {
        return Plane{correlate(views, {.weights = weights}, {}, {},
                               {{}, pair.source[0].samples.size()}, {})};
    };
    pair.luma = mix({lumaWeights.begin(), lumaWeights.end()});
    for (int channel = 0; channel < 3; ++channel) {
        std::vector weights{-lumaWeights[0], -lumaWeights[1], -lumaWeights[2]};
        weights[channel] += 1;
        pair.chroma.push_back(mix(weights));
    }
}

} // namespace evofilter
