// Runs a filter that reads derived channels, block by block.
#include "core/apply/apply_channels.h"

#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/apply/conform.h"
#include "core/apply/gaps.h"
#include "core/apply/segmented_photo.h"
#include "core/channels/recipe.h"
#include "core/cpu/cpu_engine.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"
#include "core/image/patch.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

/// Calls `use` with each block's place in the region, and its float outputs, where white is 1.
void forEachBlock(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop, const auto& use) {
    Filter inner = onItsChannels(inRowOrder(filter, metadataOf(input).rows));
    const double scale = filter.classes.empty() ? filter.target.scale : 1;
    inner.target = {};
    if (filter.classes.empty())
        inner.target = {.low = filter.target.low / scale, .high = filter.target.high / scale};
    for (Mask& mask : inner.masks)
        mask.bias /= scale;
    if (const auto& layout = filter.channels->layout) { // the masks run on superpixels, not pixels
        const SegmentedPhoto photo(input, inputScale(filter, input), *layout, *makeCpuEngine());
        const Image scores = applyFilter(inner, {photo.channelsOf(*filter.channels)}, stop);
        constexpr int bandRows = 128;
        for (int y = 0; y < region.height; y += bandRows) {
            const cv::Rect band(0, y, region.width, std::min(bandRows, region.height - y));
            use(band, painted(scores.planes, photo.numbersIn(band + region.tl())));
        }
        return;
    }
    const auto [width, height] = footprint(inner);
    const int reach = reachOf(*filter.channels) + std::max(width, height) / 2;
    for (const cv::Rect block : blocksFor(*filter.channels, region)) {
        const auto [image, within] =
            withGapsFilled(asReadBy(*filter.channels, input), block, reach, filter.border)
                .value_or(FilledPart{input, block});
        const cv::Rect part = reachedPart(within, {width, height}, filter.border, image.size());
        const Image channels = channelsOf(image, *filter.channels, inputScale(filter, input), part,
                                          *makeCpuEngine(), stop);
        use(block - region.tl(), applyFilter(inner, channels, within - part.tl(), stop).planes);
    }
}

/// Also writes which class has it, if `numbers` is given; it must hold zeros.
cv::Mat highestOf(std::span<const cv::Mat> scores, cv::Mat1b numbers = {}) {
    cv::Mat highest = scores.front().clone();
    for (int number = 1; number < std::ssize(scores); ++number) {
        if (!numbers.empty())
            numbers.setTo(number, scores[number] > highest);
        cv::max(highest, scores[number], highest);
    }
    return highest;
}

} // namespace

std::vector<cv::Mat> applyToChannels(const Filter& filter, const Image& input, cv::Rect region,
                                     const std::stop_token& stop) {
    const ValueRange range = outputRange(filter, input);
    std::vector<cv::Mat> planes =
        allocatePlanes(region.size(), range.depth, outputChannels(filter, input.channels()));
    forEachBlock(filter, input, region, stop, [&](cv::Rect block, std::span<const cv::Mat> values) {
        for (std::size_t c = 0; c < planes.size(); ++c)
            values[c].convertTo(planes[c](block), matType(range.depth), range.scale);
    });
    return planes;
}

cv::Mat1b classify(const Filter& filter, const Image& input, cv::Rect region,
                   const std::stop_token& stop) {
    cv::Mat1b numbers(region.size(), 0);
    forEachBlock(filter, input, region, stop, [&](cv::Rect block, std::span<const cv::Mat> scores) {
        highestOf(scores, numbers(block));
    });
    return numbers;
}

Image classScores(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop) {
    const int classes = static_cast<int>(filter.classes.size());
    Image output{.planes = allocatePlanes(region.size(), Depth::Float32, classes),
                 .name = input.name};
    forEachBlock(filter, input, region, stop, [&](cv::Rect block, std::span<const cv::Mat> scores) {
        const cv::Mat highest = highestOf(scores);
        cv::Mat total = cv::Mat::zeros(block.size(), CV_32F);
        for (int number = 0; number < classes; ++number) {
            cv::exp(scores[number] - highest, output.planes[number](block));
            total += output.planes[number](block);
        }
        for (const cv::Mat& plane : output.planes)
            cv::divide(plane(block), total, plane(block));
    });

    Metadata metadata = placeOf(input, region.tl());
    for (const Label& label : filter.classes)
        metadata.bands.push_back({"class " + formatLabel(label)});
    if (const cv::Mat known = visiblePixels(cropped(asReadBy(*filter.channels, input), region));
        !known.empty()) {
        metadata.noData = std::nan("");
        for (cv::Mat& plane : output.planes)
            markNoData(plane, known, *metadata.noData, 1);
    }
    return withMetadata(std::move(output), std::move(metadata));
}

Image classScores(const Filter& filter, const Image& input, const std::stop_token& stop,
                  const InputScale& scale) {
    return withEachPage(conformed(filter, input, scale), [&](const Image& page) {
        return classScores(filter, page, cv::Rect({}, page.size()), stop);
    });
}

} // namespace evofilter
