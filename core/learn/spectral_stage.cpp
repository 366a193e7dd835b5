// The stage that turns a cube's bands into a few components.
#include "core/learn/spectral_stage.h"

#include "core/base/error.h"
#include "core/channels/band_moments.h"
#include "core/cpu/derive.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace evofilter {
namespace {

/// A band must have data in this share of the pixels that have any.
constexpr double leastCoverage = 0.9;

/// Those bands, without the pixels that have one value in all of them. That is fill, as around a
/// scene that was turned to the north, whether the file declares it or not.
Image withoutFill(const Image& cube, std::span<const int> bands) {
    constexpr std::size_t tooManyForChance = 8;
    Image chosen = withBands(cube, bands);
    const cv::Mat& first = chosen.planes.front();
    cv::Mat fill =
        first ==
        (bands.size() < tooManyForChance ? cv::Mat::zeros(first.size(), first.type()) : first);
    cv::Rect place({}, cube.size());
    for (std::size_t band = 1; band < bands.size() && !place.empty(); ++band) {
        fill(place) &= chosen.planes[band](place) == first(place);
        place = cv::boundingRect(fill(place)) + place.tl();
    }
    if (bands.size() <= 3 || place.empty() || cv::countNonZero(fill) == cube.size().area())
        return chosen;
    chosen.alpha =
        cube.alpha.empty() ? cv::Mat::ones(cube.size(), first.type()) : cube.alpha.clone();
    chosen.alpha.setTo(0, fill);
    return chosen;
}

BandMoments momentsOf(std::span<const Image> cubes, std::span<const int> bands,
                      const Engine& engine, const std::stop_token& stop) {
    BandMoments all = engine.bandMoments(withoutFill(cubes.front(), bands), stop);
    for (const Image& cube : cubes.subspan(1)) {
        const BandMoments moments = engine.bandMoments(withoutFill(cube, bands), stop);
        all.pixels += moments.pixels;
        all.sums += moments.sums;
        all.products += moments.products;
    }
    return all;
}

void dropBandsWithGaps(const Image& cube, std::vector<int>& bands, const std::stop_token& stop) {
    cv::Mat1b anyKnown = cv::Mat1b::zeros(cube.size());
    std::vector<int> counts;
    for (const cv::Mat& plane : cube.planes) {
        throwIfStopped(stop);
        const cv::Mat known = knownSamples(plane, metadataOf(cube).noData);
        counts.push_back(known.empty() ? cube.size().area() : cv::countNonZero(known));
        anyKnown.setTo(255, known);
    }
    const double least = leastCoverage * cv::countNonZero(anyKnown);
    const auto hasGaps = [&](int band) { return counts[band] < least; };
    if (!std::ranges::all_of(bands, hasGaps))
        std::erase_if(bands, hasGaps);
}

} // namespace

std::vector<int> goodBands(std::span<const Image> cubes) {
    std::vector<int> bands(cubes.front().channels());
    std::iota(bands.begin(), bands.end(), 0);
    for (const Image& cube : cubes)
        if (const std::vector<Band>& described = metadataOf(cube).bands; !described.empty())
            std::erase_if(bands, [&](int band) { return described[band].bad; });
    if (bands.empty())
        throw Error("All bands of '{}' are marked as bad.", cubes.front().name);
    return bands;
}

BandStatistics measureBands(std::span<const Image> cubes, const Engine& engine,
                            const std::stop_token& stop) {
    const int count = cubes.front().channels();
    const std::vector<int> good = goodBands(cubes);
    std::vector<int> bands = good;
    BandMoments moments = momentsOf(cubes, bands, engine, stop);
    double pixels = 0;
    for (const Image& cube : cubes)
        pixels += cube.size().area();
    for (const Image& cube : cubes)
        if (moments.pixels < pixels)
            dropBandsWithGaps(cube, bands, stop);
    if (bands != good)
        moments = momentsOf(cubes, bands, engine, stop);
    try {
        BandStatistics statistics = statisticsOf(moments, bands, count);
        for (auto& [band, fault] : statistics.leftOut)
            if (!std::ranges::binary_search(good, band))
                fault = BandFault::MarkedBad;
        return statistics;
    } catch (const Error& error) {
        throw Error("Cannot find the spectral components of '{}': {}", cubes.front().name,
                    error.what());
    }
}

Projection projectionOf(const BandStatistics& statistics, int count) {
    const std::vector<Component> components = principalComponents(statistics);
    double total = 0;
    for (const Component& component : components)
        total += component.variance;
    Projection projection{.mix = {.name = "component", .inputs = statistics.bands},
                          .deviation = std::sqrt(components.front().variance)};
    Mix& mix = projection.mix;
    for (const auto& [variance, weights] : components) {
        if (count > 0 ? std::ssize(mix.biases) == count : projection.keptVariance >= 0.99)
            break;
        mix.weights.insert(mix.weights.end(), weights.begin(), weights.end());
        mix.biases.push_back(static_cast<float>(
            -std::inner_product(weights.begin(), weights.end(), statistics.means.begin(), 0.0)));
        projection.keptVariance += variance / total;
    }
    return projection;
}

std::string describe(const Projection& projection) {
    const std::size_t count = projection.mix.biases.size();
    return fmt::format("{} {} {:.2f}% of the variance.", count,
                       count == 1 ? "component keeps" : "components keep",
                       100 * projection.keptVariance);
}

Image componentImage(const Image& cube, const Mix& mix, const std::stop_token& stop) {
    std::vector<Plane> bands;
    bands.reserve(cube.planes.size());
    for (const cv::Mat& samples : cube.planes)
        bands.push_back({samples});
    // Sending a cube to a GPU would take longer than this.
    Image components{.planes = derive(mix, bands, stop)};
    Metadata metadata = placeOf(cube);
    const cv::Mat known = visiblePixels(withoutFill(cube, mix.inputs));
    if (metadataOf(cube).noData || !known.empty())
        metadata.noData = std::numeric_limits<double>::quiet_NaN();
    for (cv::Mat& plane : components.planes) {
        markNoData(plane, known, NAN, 1);
        metadata.bands.push_back({fmt::format("{} {}", mix.name, metadata.bands.size() + 1)});
    }
    return withMetadata(std::move(components), std::move(metadata));
}

Mix spectralStage(std::span<const Image> sources, double white, const ChannelOptions& options,
                  const Engine& engine, std::vector<std::string>& notes,
                  const std::stop_token& stop) {
    const BandStatistics statistics = measureBands(sources, engine, stop);
    std::ranges::copy(describe(statistics.leftOut), std::back_inserter(notes));
    int count = options.components;
    std::string reason;
    if (count == 0) {
        count = virtualDimension(eigenvalueTest(statistics, options.estimator, options.falseAlarm));
        reason = fmt::format("The virtual dimension is {} ({}). ", count,
                             describeTest(statistics, options));
    }
    Projection projection = projectionOf(statistics, count);
    notes.push_back(reason + describe(projection));

    const double gain = 0.25 / projection.deviation;
    for (float& weight : projection.mix.weights)
        weight = static_cast<float>(weight * gain * white);
    for (float& bias : projection.mix.biases)
        bias = static_cast<float>(bias * gain);
    return std::move(projection.mix);
}

} // namespace evofilter
