// A sample of the pairs' labelled pixels.
#include "core/learn/labels/labelled_pixels.h"

#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/image/no_data.h"
#include "core/image/plane.h"
#include "core/numeric/split_mix.h"
#include "core/pairs/counted_labels.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

/// More would take longer and teach no more. A rare class still gets its fewest, with less weight.
constexpr double mostPixels = 120'000;
constexpr double fewestOfAClass = 2000;
/// Channels are derived for no more pixels than this, unless a class would be missed.
constexpr double mostDerived = 12e6;

} // namespace

LabelledPixels::LabelledPixels(std::span<const ImagePair> pairs, const Filter& frame,
                               double holdOut)
    : pairs_(pairs), frame_(frame) {
    std::vector<CountedLabels> counted;
    std::vector<cv::Mat> weights;
    for (const ImagePair& pair : pairs)
        weights.push_back(counted.emplace_back(pair, frame.classes).weights);

    std::vector<double> counts(frame.classes.size());
    double derived = 0;
    for (auto [pair, area] : sampleBlocks(*frame.channels, pairs, weights, HUGE_VAL)) {
        area = cv::boundingRect(weights[pair](area)) + area.tl();
        std::vector<double> more = counts;
        bool needed = derived < mostDerived;
        counted[pair].forEach(
            area, [&](cv::Point, int number, int) { needed |= more[number]++ < fewestOfAClass; });
        if (needed) {
            blocks_.push_back({pair, area});
            derived += area.area();
            counts = more;
        }
    }
    requireTwoClasses(counts);

    const double usual = std::min(1.0, mostPixels / cv::sum(counts)[0]);
    SplitMix random(0);
    for (int block = 0; block < std::ssize(blocks_); ++block) {
        counted[blocks_[block].pair].forEach(
            blocks_[block].area, [&](cv::Point place, int number, int weight) {
                const double chance = std::clamp(fewestOfAClass / counts[number], usual, 1.0);
                if (random.chance(chance))
                    pixels_.push_back({place, block, number,
                                       static_cast<float>(weight / 255.0 * usual / chance)});
            });
    }
    shuffle(pixels_, random);
    putAside(holdOut);
}

void LabelledPixels::putAside(double share) {
    constexpr std::size_t enoughToSpare = 20'000;
    constexpr int square = 32;
    const auto trains = [&](const Pixel& pixel) {
        SplitMix random((std::uint64_t{1} * pixel.block << 40U) +
                        (std::uint64_t{1} * (pixel.place.y / square) << 20U) +
                        pixel.place.x / square);
        return !random.chance(share);
    };
    // No class may lose nearly all of its pixels.
    std::vector<double> margins(frame_.classes.size());
    for (const Pixel& pixel : pixels_)
        margins[pixel.label] += (trains(pixel) ? 1 : 0) - (1 - share) / 2;
    training_ = static_cast<int>(pixels_.size());
    if (pixels_.size() >= enoughToSpare && std::ranges::min(margins) >= 0)
        training_ -= static_cast<int>(std::ranges::stable_partition(pixels_, trains).size());
}

LabelledPixels::Samples LabelledPixels::read(const Recipe& recipe, MaskSize size,
                                             const Engine& engine,
                                             const std::stop_token& stop) const {
    const auto features = std::ssize(recipe.channels) * size.taps();
    // Wide patches take too much memory for all pixels.
    const double share = std::min(1.0, 5e7 / (1.0 * features * std::ssize(pixels_)));
    Samples samples;
    std::vector<std::vector<std::pair<cv::Point, float*>>> wanted(blocks_.size());
    const auto plan = [&](LabelledSamples& part, std::span<const Pixel> pixels) {
        const int count = static_cast<int>(share * std::ssize(pixels));
        part = {static_cast<int>(frame_.classes.size()),
                Eigen::MatrixXf(features, count),
                {},
                Eigen::VectorXf(count)};
        for (int i = 0; i < count; ++i) {
            part.labels.push_back(pixels[i].label);
            part.weights[i] = pixels[i].weight;
            wanted[pixels[i].block].emplace_back(pixels[i].place, part.features.col(i).data());
        }
    };
    plan(samples.training, std::span(pixels_).first(training_));
    plan(samples.heldOut, std::span(pixels_).subspan(training_));

    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const Image& source = pairs_[blocks_[block].pair].source;
        const cv::Rect part = reachedPart(blocks_[block].area, {size.width, size.height},
                                          frame_.border, source.size());
        const Image channels =
            channelsOf(source, recipe, inputScale(frame_, source), part, engine, stop);
        const cv::Point corner = part.tl() + cv::Point(size.width / 2, size.height / 2);
        for (int channel = 0; channel < channels.channels(); ++channel) {
            const PlaneView view = Plane{channels.planes[channel]}.view();
            for (const auto& [place, column] : wanted[block])
                for (int tap = 0; tap < size.taps(); ++tap)
                    column[channel * size.taps() + tap] =
                        view.at(place.x - corner.x + tap % size.width,
                                place.y - corner.y + tap / size.width, frame_.border);
        }
    }
    return samples;
}

} // namespace evofilter
