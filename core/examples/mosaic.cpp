// A mosaic of textures that brightness cannot tell apart, and a few strokes that label them.
#include "core/examples/mosaic.h"

#include "core/pairs/strokes.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

constexpr int width = 768;
constexpr int height = 512;

/// A piece is what lies nearest to its middle.
struct Piece {
    int x;
    int y;
    int number;
};
constexpr auto pieces = std::to_array<Piece>({{105, 105, 1},
                                              {310, 85, 2},
                                              {500, 135, 3},
                                              {690, 105, 4},
                                              {95, 375, 3},
                                              {295, 300, 4},
                                              {455, 425, 1},
                                              {665, 365, 2}});

/// With a mean of 0 and a deviation of 1.
cv::Mat1f standardised(const cv::Mat& values) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(values, mean, deviation);
    return cv::Mat((values - mean[0]) / deviation[0]);
}

cv::Mat1f smoothNoise(cv::RNG& random, double sigmaX, double sigmaY) {
    cv::Mat1f noise(height, width);
    random.fill(noise, cv::RNG::NORMAL, 0, 1);
    cv::GaussianBlur(noise, noise, {}, sigmaX, sigmaY);
    return standardised(noise);
}

/// Sand, grain, pebbles and weave.
std::array<cv::Mat1f, 4> drawTextures() {
    cv::RNG random(1);
    const cv::Mat1f sand = smoothNoise(random, 0.5, 0.5);
    const cv::Mat1f grain = smoothNoise(random, 9, 0.9);
    const cv::Mat1f pebbles = standardised(cv::abs(smoothNoise(random, 3, 3)));
    const cv::Mat1f sway = smoothNoise(random, 20, 20);
    cv::Mat1f weave(height, width);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            weave(y, x) = static_cast<float>(std::sin(0.45 * (x + y) + sway(y, x)) +
                                             std::sin(0.45 * (x - y) - sway(y, x)));
    return {sand, grain, pebbles, weave};
}

Stroke strokeOn(const Piece& piece) {
    const auto value = static_cast<float>(piece.number);
    Stroke stroke{Label{{value, value, value}}, 11};
    for (int step = -54; step <= 54; step += 3)
        stroke.points.emplace_back(piece.x + step,
                                   piece.y + cvRound(30 * std::sin(step / 24.0 + piece.x)));
    return stroke;
}

} // namespace

cv::Mat1b mosaicClasses() {
    cv::Mat1b classes(height, width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const cv::Point2d bent(x + 14 * std::sin(y / 37.0), y + 14 * std::sin(x / 43.0));
            classes(y, x) = std::ranges::min(pieces, {}, [&](const Piece& piece) {
                                return cv::norm(bent - cv::Point2d(piece.x, piece.y));
                            }).number;
        }
    }
    return classes;
}

ImagePair drawMosaic() {
    const cv::Mat1b classes = mosaicClasses();
    cv::Mat1f values(classes.size());
    for (int number = 1; const cv::Mat1f& texture : drawTextures())
        texture.copyTo(values, classes == number++);
    ImagePair pair{.source = {.planes = {cv::Mat()}, .name = "mosaic"}, .target = {}};
    values.convertTo(pair.source.planes[0], CV_8U, 40, 128);

    std::vector<Stroke> strokes;
    std::ranges::transform(pieces, std::back_inserter(strokes), strokeOn);
    pair.target = paintedTarget(pair, strokes, {});
    pair.target.name = "strokes";
    return pair;
}

} // namespace evofilter
