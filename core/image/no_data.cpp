// Pixels whose value is not known: how they are marked, and how far they reach.
#include "core/image/no_data.h"

#include "core/image/metadata.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <utility>

namespace evofilter {
namespace {

constexpr float largest = std::numeric_limits<float>::max();
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// Files often give the largest float to only six digits.
float storedValue(double noData) {
    if (std::abs(std::abs(noData) / largest - 1) < 1e-5)
        return noData < 0 ? -largest : largest;
    return static_cast<float>(noData);
}

cv::Point reachOf(cv::Size neighbourhood) {
    return {neighbourhood.width / 2, neighbourhood.height / 2};
}

} // namespace

cv::Mat knownSamples(const cv::Mat& plane, std::optional<double> noData) {
    if (depthOf(plane) == Depth::Float32)
        return std::isfinite(cv::sum(plane)[0]) ? cv::Mat() : cv::abs(plane) <= largest;
    const cv::Mat known = noData ? plane != *noData : cv::Mat();
    return noData && cv::countNonZero(known) < known.size().area() ? known : cv::Mat();
}

cv::Mat pixelsWithData(const Image& image) {
    cv::Mat all;
    for (const cv::Mat& plane : image.planes)
        if (const cv::Mat known = knownSamples(plane, metadataOf(image).noData); !known.empty())
            all = all.empty() ? known : all & known;
    return all;
}

cv::Mat visiblePixels(const Image& image) {
    cv::Mat known = pixelsWithData(image);
    if (image.alpha.empty() || cv::countNonZero(image.alpha) == image.size().area())
        return known;
    cv::Mat seen = image.alpha > 0;
    if (metadataOf(image).premultiplied && image.depth() == Depth::Float32)
        for (const cv::Mat& plane : image.planes)
            seen |= plane != 0;
    return known.empty() ? seen : known & seen;
}

Image withBands(const Image& image, std::span<const int> bands) {
    Image chosen{.alpha = image.alpha, .name = image.name};
    Metadata metadata = metadataOf(image);
    const auto pick = [&]<typename Item>(const std::vector<Item>& all) {
        std::vector<Item> picked;
        for (const int band : bands.first(all.empty() ? 0 : bands.size()))
            picked.push_back(all[band]);
        return picked;
    };
    chosen.planes = pick(image.planes);
    metadata.bands = pick(metadata.bands);
    metadata.calibration = pick(metadata.calibration);
    metadata.rgb = false;
    return withMetadata(std::move(chosen), std::move(metadata));
}

Image withAlphaAsBand(Image image) {
    if (image.alpha.empty())
        return image;
    const double gain = whiteOf(image) / nominalScale(image.depth());
    std::exchange(image.alpha, cv::Mat()).convertTo(image.planes.emplace_back(), -1, gain);
    const std::size_t count = image.planes.size();
    return withEditedMetadata(std::move(image), [&](Metadata& metadata) {
        metadata.bands.resize(metadata.bands.empty() ? 0 : count);
        metadata.calibration.resize(metadata.calibration.empty() ? 0 : count);
        metadata.premultiplied = false;
    });
}

Image withGapsAsNaN(const Image& image) {
    Image floats{.name = image.name, .metadata = image.metadata};
    for (int band = 0; band < image.channels(); ++band) {
        image.planes[band].convertTo(floats.planes.emplace_back(), CV_32F);
        markNoData(floats.planes.back(), visiblePixels(withBands(image, {&band, 1})), 0, 1);
    }
    return withEditedMetadata(std::move(floats), [&](Metadata& metadata) {
        metadata.declaredWhite = 0;
        if (metadata.noData || !image.alpha.empty())
            metadata.noData = notANumber;
    });
}

cv::Mat finiteSamples(const cv::Mat& plane) {
    const cv::Mat finite = knownSamples(plane);
    if (finite.empty())
        return plane;
    cv::Mat cleaned = cv::Mat::zeros(plane.size(), plane.type());
    plane.copyTo(cleaned, finite);
    return cleaned;
}

double typicalValue(const Image& image) {
    const std::optional<double> noData = metadataOf(image).noData;
    double sum = 0;
    double count = 0;
    for (const cv::Mat& plane : image.planes) {
        for (int y = 0; y < plane.rows; y += 1 + plane.rows / 256) {
            for (const float value : cv::Mat_<float>(plane.row(y))) {
                const bool known =
                    std::isfinite(value) && (image.depth() == Depth::Float32 || noData != value);
                sum += known ? std::abs(value) : 0;
                count += known ? 1 : 0;
            }
        }
    }
    return sum / std::max(count, 1.0);
}

cv::Mat withKnownNeighbours(const cv::Mat& known, cv::Size neighbourhood, Border border) {
    if (known.empty())
        return {};
    // Only wrapping reaches pixels that the neighbourhood does not hold anyway.
    const cv::Point reach = reachOf(neighbourhood);
    cv::Mat padded;
    cv::copyMakeBorder(known, padded, reach.y, reach.y, reach.x, reach.x,
                       border == Border::Wrap ? cv::BORDER_WRAP : cv::BORDER_REPLICATE);
    cv::erode(padded, padded, cv::Mat::ones(neighbourhood, CV_8U));
    return padded(cv::Rect(reach, known.size()));
}

cv::Rect reachedPart(cv::Rect region, cv::Size neighbourhood, Border border, cv::Size image) {
    const cv::Rect whole({}, image);
    const cv::Rect reached = region - reachOf(neighbourhood) + (neighbourhood - cv::Size(1, 1));
    return border == Border::Wrap && (reached & whole) != reached ? whole : reached & whole;
}

void markNoData(cv::Mat& plane, const cv::Mat& known, double noData, double white) {
    if (depthOf(plane) == Depth::Float32)
        noData = notANumber;
    else
        plane.setTo(noData < white ? noData + 1 : noData - 1, plane == noData);
    if (!known.empty())
        plane.setTo(noData, known == 0);
}

Image withNoDataSettled(Image image) {
    Metadata metadata = metadataOf(image);
    std::optional<double>& noData = metadata.noData;
    if (image.depth() != Depth::Float32) {
        if (noData &&
            !(*noData >= 0 && *noData <= whiteOf(image) && *noData == std::floor(*noData)))
            noData.reset();
    } else if (noData && !std::isnan(*noData)) {
        const float stored = storedValue(*noData);
        const auto given = static_cast<float>(*noData);
        for (cv::Mat& plane : image.planes)
            std::replace_if(
                plane.ptr<float>(), plane.ptr<float>() + plane.total(),
                [=](float sample) { return sample == stored || sample == given; }, notANumber);
        noData = stored;
    } else if (std::ranges::any_of(image.planes, [](const cv::Mat& plane) {
                   return !std::isfinite(cv::sum(plane)[0]);
               })) {
        noData = notANumber;
    }
    return withMetadata(std::move(image), std::move(metadata));
}

cv::Mat withStoredNoData(const cv::Mat& plane, std::optional<double> noData) {
    if (depthOf(plane) != Depth::Float32 || !noData || std::isnan(*noData))
        return plane;
    // GDAL takes all values within a few units in the last place for no data.
    const float stored = storedValue(*noData);
    const float beside = stored == 0 ? std::numeric_limits<float>::min() : stored * (1 - 1e-6F);
    cv::Mat samples = plane.clone();
    for (float& sample : std::span(samples.ptr<float>(), samples.total()))
        if (sample == stored || std::isnan(sample))
            sample = sample == stored ? beside : stored;
    return samples;
}

} // namespace evofilter
