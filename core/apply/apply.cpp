// Runs a filter over an image.
#include "core/apply/apply.h"

#include "core/apply/apply_channels.h"
#include "core/apply/apply_program.h"
#include "core/apply/channels.h"
#include "core/apply/conform.h"
#include "core/apply/correlate.h"
#include "core/apply/gaps.h"
#include "core/apply/integer_correlate.h"
#include "core/base/error.h"
#include "core/filter/bare_mask.h"
#include "core/filter/levels.h"
#include "core/filter/unread_channels.h"
#include "core/image/colour.h"
#include "core/image/label_map.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"
#include "core/image/patch.h"

#include <tbb/parallel_for.h>

#include <numeric>
#include <optional>

namespace evofilter {
namespace {

cv::Size neighbourhoodOf(const Filter& filter) {
    const auto [width, height] = footprint(filter);
    return {width, height};
}

/// Masks on consecutive planes as one, from the input's samples straight to the output's. Between
/// equal depths the samples are thus used exactly.
Mask joined(const Filter& filter, std::span<const Mask> masks, const Image& input) {
    const double scale = outputRange(filter, input).scale;
    Mask sum{.size = masks.front().size};
    for (const Mask& mask : masks) {
        for (const double weight : mask.weights)
            sum.weights.push_back(weight * (scale / inputScale(filter, input)));
        sum.bias += mask.bias * (scale / filter.target.scale);
    }
    return sum;
}

/// The same in whole numbers. Nothing for a real filter, or where a sample is no whole number of
/// the output's levels, as with floats.
std::optional<IntegerMask> joinedExactly(const Filter& filter, std::span<const Mask> masks,
                                         const Image& input) {
    const ValueRange range = outputRange(filter, input);
    const double gain = range.scale / inputScale(filter, input);
    const double biasGain = range.scale / filter.target.scale;
    if (filter.divisor == 0 || range.depth == Depth::Float32 || gain != std::floor(gain) ||
        biasGain != std::floor(biasGain))
        return std::nullopt;
    IntegerMask sum{.size = masks.front().size};
    for (const Mask& mask : masks) {
        const IntegerMask whole = integerMask(filter, mask);
        for (const std::int64_t weight : whole.weights)
            sum.weights.push_back(weight * std::llround(gain));
        sum.bias += whole.bias * std::llround(biasGain);
    }
    return sum;
}

std::vector<cv::Mat> applyToLuma(const Filter& filter, const Image& input,
                                 std::span<const PlaneView> planes, cv::Rect region,
                                 const std::stop_token& stop) {
    const ValueRange range = outputRange(filter, input);
    const double gain = range.scale / inputScale(filter, input);
    Mask onLuma = joined(filter, filter.masks, input);
    onLuma.weights[onLuma.size.taps() / 2] -= gain;
    Mask onChannels{.size = onLuma.size, .bias = onLuma.bias};
    for (const double share : lumaWeights)
        for (const double weight : onLuma.weights)
            onChannels.weights.push_back(share * weight);
    const Plane change{correlate(planes, onChannels, filter.border, {}, region, stop)};

    std::vector<cv::Mat> outputs;
    for (const cv::Mat& samples : input.planes) {
        const std::array terms{Plane{samples(region)}.view(), change.view()};
        outputs.push_back(correlate(terms, {.weights = {gain, 1}}, filter.border, range,
                                    {{}, region.size()}, stop));
    }
    return outputs;
}

std::vector<cv::Mat> applyMasks(const Filter& filter, const Image& input, cv::Rect region,
                                const std::stop_token& stop) {
    // To masks that tell the channels apart, grey is three equal ones.
    std::vector<PlaneView> planes(filter.colour <= ColourModel::Luma ? input.channels()
                                                                     : filter.bands);
    for (std::size_t channel = 0; channel < planes.size(); ++channel)
        planes[channel] = Plane{input.planes[channel % input.planes.size()]}.view();
    if (filter.colour == ColourModel::Luma && planes.size() == 3)
        return applyToLuma(filter, input, planes, region, stop);

    const bool mixing = filter.colour == ColourModel::Mixing;
    const std::span masks(filter.masks);
    std::vector<cv::Mat> outputs(outputChannels(filter, input.channels()));
    for (std::size_t c = 0; c < outputs.size(); ++c) {
        const auto own = mixing ? masks.subspan(filter.bands * c, filter.bands)
                                : masks.subspan(c % masks.size(), 1);
        const auto inputs = mixing ? planes : std::span(planes).subspan(c, 1);
        const ValueRange range = outputRange(filter, input);
        const auto whole = joinedExactly(filter, own, input);
        outputs[c] = whole ? correlateExactly(inputs, *whole, {filter.divisor, filter.rounding},
                                              filter.border, range, region, stop)
                           : correlate(inputs, joined(filter, own, input), filter.border, range,
                                       region, stop);
    }
    return outputs;
}

std::vector<cv::Mat> applyInLinearLight(const Filter& filter, const Image& input, cv::Rect region,
                                        const std::stop_token& stop) {
    const cv::Rect needed =
        reachedPart(region, neighbourhoodOf(filter), filter.border, input.size());
    Image light;
    for (const cv::Mat& samples : input.planes)
        light.planes.push_back(toLinear(samples(needed), inputScale(filter, input)));

    Filter onLight = filter;
    onLight.source = {};
    onLight.target = {.low = toLinear(filter.target.low / filter.target.scale),
                      .high = toLinear(filter.target.high / filter.target.scale)};
    for (Mask& mask : onLight.masks)
        mask.bias /= filter.target.scale;

    const ValueRange range = outputRange(filter, input);
    std::vector<cv::Mat> outputs = applyMasks(onLight, light, region - needed.tl(), stop);
    for (cv::Mat& output : outputs)
        output = toStored(output, matType(range.depth), range.scale);
    return outputs;
}

std::vector<cv::Mat> applyToPlanes(const Filter& filter, const Image& input, cv::Rect region,
                                   const std::stop_token& stop) {
    if (filter.channels)
        return applyToChannels(filter, input, region, stop);
    const auto [width, height] = footprint(filter);
    if (const auto part = withGapsFilled(input, region, std::max(width, height) / 2, filter.border))
        return applyToPlanes(filter, part->image, part->region, stop);
    if (!filter.program.empty())
        return applyProgram(filter, input, outputRange(filter, input), region, stop);
    return filter.linearLight ? applyInLinearLight(filter, input, region, stop)
                              : applyMasks(filter, input, region, stop);
}

Image partRead(const Filter& filter, const Image& input, cv::Rect part) {
    return cropped(filter.channels ? asReadBy(*filter.channels, input) : input, part);
}

/// Has no data where the input has none. Returns the value for that.
double carryNoData(const Filter& filter, const Image& input, cv::Rect region, double noData,
                   Image& output) {
    const cv::Mat known = pixelsWithData(partRead(filter, input, region));
    const ValueRange range = outputRange(filter, input);
    if (range.depth != input.depth())
        noData = range.depth == Depth::Float32 ? std::nan("")
                                               : std::round(noData * range.scale / whiteOf(input));
    else if (range.depth != Depth::Float32)
        noData = std::min(noData, range.scale);
    for (cv::Mat& plane : output.planes)
        markNoData(plane, known, noData, range.high);
    return noData;
}

/// A mask takes an offset as it takes a flat image, so that a gradient of temperatures has none.
/// But a smoothing mask whose bias makes up for its sum, as a denoiser's does, keeps the level.
std::vector<Calibration> calibrationAfter(const Filter& filter, std::vector<Calibration> lines) {
    if (!filter.program.empty() || filter.colour == ColourModel::Mixing)
        return lines;
    const std::vector<Levels>& levels = filter.trainedOn.levels;
    const double bright = levels.empty() ? filter.target.scale : std::abs(levels.front().high);
    for (std::size_t band = 0; band < lines.size(); ++band) {
        const Mask& mask = filter.masks[band % filter.masks.size()];
        const double sum = std::reduce(mask.weights.begin(), mask.weights.end());
        if (std::abs(sum - 1) > 0.01 && !(sum > 0.1 && mask.bias / (1 - sum) > 0.02 * bright))
            lines[band].offset *= sum;
    }
    return lines;
}

Image withInputsMetadata(const Filter& filter, const Image& input, cv::Rect region, Image output) {
    const Metadata& given = metadataOf(input);
    const ValueRange range = outputRange(filter, input);
    Metadata metadata = placeOf(input, region.tl());
    metadata.colourProfile = given.colourProfile;
    metadata.premultiplied = given.premultiplied && range.depth == input.depth();
    if (output.channels() == input.channels()) {
        metadata.bands = given.bands;
        metadata.wavelengthUnit = given.wavelengthUnit;
        metadata.rgb = given.rgb;
        if (range.scale == inputScale(filter, input))
            metadata.calibration = calibrationAfter(filter, given.calibration);
    }
    if (range.depth == Depth::UInt16 && range.high <= range.scale && range.scale > 255 &&
        range.scale < nominalScale(range.depth))
        metadata.declaredWhite = static_cast<int>(std::ceil(range.scale));
    if (given.noData)
        metadata.noData = carryNoData(filter, input, region, *given.noData, output);
    return withMetadata(std::move(output), std::move(metadata));
}

Image applyToBands(const Filter& filter, const Image& input, cv::Rect region,
                   const std::stop_token& stop) {
    std::vector<Image> bands(input.channels());
    tbb::parallel_for(0, input.channels(), [&](int band) {
        bands[band] = applyFilter(filter, withBands(input, {&band, 1}), region, stop);
    });
    Image output = bands.front();
    for (const Image& band : std::span(bands).subspan(1))
        output.planes.push_back(band.planes.front());
    return withEditedMetadata(std::move(output), [&](Metadata& metadata) {
        metadata.bands = metadataOf(input).bands;
        if (!metadata.calibration.empty())
            metadata.calibration = calibrationAfter(filter, metadataOf(input).calibration);
    });
}

/// No value is left for pixels without data, so they become transparent.
Image applyClassifier(const Filter& filter, const Image& input, cv::Rect region,
                      const std::stop_token& stop) {
    const Depth depth = filter.target.depth;
    Image map{.planes = labelPlanes(classify(filter, input, region, stop), filter.classes, depth),
              .name = input.name};
    if (const cv::Mat visible = visiblePixels(partRead(filter, input, region)); !visible.empty())
        visible.convertTo(map.alpha, matType(depth), nominalScale(depth) / 255);
    Metadata metadata = placeOf(input, region.tl());
    metadata.labels = true;
    return withMetadata(std::move(map), std::move(metadata));
}

} // namespace

double inputScale(const Filter& filter, const Image& input) {
    const ValueRange& source = filter.source;
    if (input.depth() == source.depth)
        return source.scale;
    // Signed samples are read as floats. To a filter for those, unsigned ones count as they are.
    const std::vector<Levels>& levels = filter.trainedOn.levels;
    const bool counts = source.depth == Depth::Float32 && !levels.empty() &&
                        likelyWhite(levels.front(), source.depth) > source.scale;
    return counts ? source.scale : whiteOf(input);
}

ValueRange outputRange(const Filter& filter, const Image& input) {
    if (isBare(filter))
        return rangeOf(input);
    if (input.depth() <= filter.target.depth || !filter.classes.empty())
        return filter.target;
    const double gain = whiteOf(input) / filter.target.scale;
    return {.depth = input.depth(),
            .scale = whiteOf(input),
            .low = filter.target.low * gain,
            .high = filter.target.high * gain};
}

Image applyFilter(const Filter& filter, const Image& input, const std::stop_token& stop,
                  const InputScale& scale) {
    return withEachPage(conformed(filter, input, scale), [&](const Image& page) {
        return applyFilter(filter, page, cv::Rect({}, page.size()), stop);
    });
}

Image applyFilter(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop) {
    if (isBare(filter))
        return applyFilter(fittedTo(filter, rangeOf(input)), input, region, stop);
    if (opposed(filter.trainedOn.rows, metadataOf(input).rows))
        return applyFilter(inRowOrder(filter, metadataOf(input).rows), input, region, stop);
    if (const std::optional<Filter> plain = withoutUnreadChannels(filter))
        return applyFilter(*plain, input, region, stop);
    if (!filter.classes.empty())
        return applyClassifier(filter, input, region, stop);
    if (input.multiband() && runsBandByBand(filter))
        return applyToBands(filter, input, region, stop);
    if (!filter.channels && input.channels() != filter.bands)
        requireGreyOrColour(input, "the input of this filter");
    Image output{.planes = applyToPlanes(filter, input, region, stop), .name = input.name};
    if (!input.alpha.empty())
        input.alpha(region).convertTo(output.alpha, matType(output.depth()),
                                      nominalScale(output.depth()) / nominalScale(input.depth()));
    // Where such a file is transparent, any colour would be light that is given off.
    if (metadataOf(input).premultiplied && !input.alpha.empty())
        if (const cv::Mat visible = visiblePixels(cropped(input, region)); !visible.empty())
            for (cv::Mat& plane : output.planes)
                plane.setTo(0, ~visible);
    return withInputsMetadata(filter, input, region, std::move(output));
}

} // namespace evofilter
