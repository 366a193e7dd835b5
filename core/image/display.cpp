// Turns images, and the differences between them, into pictures for a screen.
#include "core/image/display.h"

#include "core/image/metadata.h"
#include "core/image/no_data.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace evofilter {
namespace {

constexpr uchar opaque = 255;

cv::Mat averagedDown(const cv::Mat& pixels, cv::Size size) {
    cv::Mat small;
    cv::resize(pixels, small, size, 0, 0, cv::INTER_AREA);
    return small;
}

cv::Mat renderPlane(const cv::Mat& plane, DisplayRange range, cv::Size size) {
    const double gain = 255 / (range.white - range.black);
    cv::Mat bytes;
    plane.convertTo(bytes, CV_8U, gain, -range.black * gain);
    return averagedDown(bytes, size);
}

/// For each pixel of a row, the error of the channel that differs most; 0 where one is NaN.
void rowErrors(const Image& output, const Image& target, double outputGain, int y,
               std::vector<float>& errors) {
    std::ranges::fill(errors, 0.0F);
    cv::Mat1f made;
    cv::Mat1f wanted;
    for (int channel = 0; channel < std::max(output.channels(), target.channels()); ++channel) {
        output.planes[channel % output.channels()].row(y).convertTo(made, CV_32F, outputGain);
        target.planes[channel % target.channels()].row(y).convertTo(wanted, CV_32F);
        const float* madeRow = made[0];
        const float* wantedRow = wanted[0];
        for (std::size_t x = 0; x < errors.size(); ++x) {
            const float error = madeRow[x] - wantedRow[x];
            errors[x] = std::abs(error) > std::abs(errors[x]) ? error : errors[x];
        }
    }
}

/// To 1, 2 or 5 times a power of ten.
double roundedUp(double value) {
    const double decade = std::pow(10.0, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5})
        if (value <= factor * decade)
            return factor * decade;
    return 10 * decade;
}

} // namespace

DisplayRange usedRange(const Image& image) {
    constexpr double largest = std::numeric_limits<float>::max();
    DisplayRange extremes{.black = largest, .white = -largest};
    for (const cv::Mat& plane : image.planes) {
        const cv::Mat known = knownSamples(plane, metadataOf(image).noData);
        if (!known.empty() && cv::countNonZero(known) == 0)
            continue;
        double low = 0;
        double high = 0;
        cv::minMaxLoc(plane, &low, &high, nullptr, nullptr, known);
        extremes = {std::min(extremes.black, low), std::max(extremes.white, high)};
    }
    return extremes;
}

DisplayRange displayRange(const Image& image) {
    constexpr DisplayRange bytes{0, 255};
    if (image.depth() == Depth::UInt8)
        return bytes;
    if (metadataOf(image).declaredWhite > 0)
        return {0, whiteOf(image)};
    const auto [low, high] = usedRange(image);
    if (image.depth() == Depth::UInt16)
        return {0, std::max(bytes.white, std::bit_ceil(static_cast<unsigned>(high) + 1) - 1.0)};
    // A picture in 0..1 keeps that range even if a filter made it overshoot.
    const bool aboutUnit = low >= -0.5 && high >= 0.5 && high <= 1.5;
    return aboutUnit || low >= high ? DisplayRange{} : DisplayRange{low, high};
}

cv::Size shrunkToFit(cv::Size size, cv::Size bounds) {
    const double scale = std::min({1.0, static_cast<double>(bounds.width) / size.width,
                                   static_cast<double>(bounds.height) / size.height});
    return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

std::vector<cv::Mat> shownPlanes(const Image& image) {
    const std::vector<cv::Mat>& planes = image.planes;
    if (!image.multiband())
        return planes;
    return {planes[planes.size() * 5 / 6], planes[planes.size() / 2], planes[planes.size() / 6]};
}

cv::Mat renderImage(const Image& image, DisplayRange range, cv::Size size) {
    std::vector<cv::Mat> channels;
    channels.reserve(4);
    for (const cv::Mat& plane : shownPlanes(image))
        channels.push_back(renderPlane(plane, range, size));
    channels.resize(3, cv::Mat(channels.front()));
    channels.push_back(image.alpha.empty()
                           ? cv::Mat(size, CV_8U, cv::Scalar(opaque))
                           : renderPlane(image.alpha, {0, nominalScale(image.depth())}, size));
    cv::Mat picture;
    cv::merge(channels, picture);
    return picture;
}

cv::Mat dimmed(cv::Mat picture, const cv::Mat& weights) {
    if (weights.empty())
        return picture;
    // Not black, so that it shows on dark pictures too.
    const cv::Mat slate(picture.size(), CV_8UC4, cv::Scalar(44, 50, 66, opaque));
    constexpr double leastKept = 0.2;
    cv::Mat kept;
    averagedDown(weights, picture.size()).convertTo(kept, CV_32F, (1 - leastKept) / 255, leastKept);
    cv::blendLinear(picture, slate, kept, cv::Mat(1 - kept), picture);
    return picture;
}

cv::Vec3b divergingColour(double value) {
    static const std::array<cv::Vec3d, 5> stops{
        {{140, 205, 255}, {38, 104, 186}, {24, 26, 32}, {190, 88, 36}, {255, 200, 115}}};
    const double position = 2 * (std::clamp(value, -1.0, 1.0) + 1);
    const auto below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    const double share = position - static_cast<double>(below);
    return stops[below] * (1 - share) + stops[below + 1] * share;
}

Image errorsOf(const Image& output, const Image& target, double outputGain) {
    Image errors;
    for (int channel = 0; channel < std::max(output.channels(), target.channels()); ++channel)
        cv::addWeighted(output.planes[channel % output.channels()], outputGain,
                        target.planes[channel % target.channels()], -1, 0,
                        errors.planes.emplace_back(), CV_32F);
    return errors;
}

double errorLimitFor(const Image& output, const Image& target, double outputGain,
                     const cv::Mat& weights) {
    std::vector<float> sizes;
    std::vector<float> errors(target.size().width);
    for (int y = 0; y < target.size().height; ++y) {
        rowErrors(output, target, outputGain, y, errors);
        for (int x = 0; x < target.size().width; ++x)
            if (std::isfinite(errors[x]) && (weights.empty() || weights.at<uchar>(y, x) > 0))
                sizes.push_back(std::abs(errors[x]));
    }
    double limit = 5;
    if (target.depth() == Depth::Float32) {
        const auto [low, high] = usedRange(target);
        const double largest = low <= high ? std::max(high, -low) : 0;
        limit = 1e-5 * (largest > 1e-20 ? largest : 1);
    }
    if (!sizes.empty()) {
        const auto nearlyLargest = sizes.end() - 1 - std::ssize(sizes) / 200;
        std::ranges::nth_element(sizes, nearlyLargest);
        limit = std::max<double>(limit, *nearlyLargest);
    }
    return roundedUp(limit);
}

cv::Vec3b errorColour(double share) {
    return divergingColour(std::copysign(std::sqrt(std::abs(share)), share));
}

cv::Mat renderError(const Image& output, const Image& target, ErrorScale scale, cv::Size size) {
    static constexpr int steps = 1024;
    static const auto colours = [] {
        std::array<cv::Vec4b, 2 * steps + 1> all;
        for (int step = -steps; step <= steps; ++step) {
            const cv::Vec3b rgb = errorColour(static_cast<double>(step) / steps);
            all[step + steps] = {rgb[0], rgb[1], rgb[2], opaque};
        }
        return all;
    }();

    const auto stepsPerUnit = static_cast<float>(steps / scale.limit);
    cv::Mat4b picture(target.size());
    std::vector<float> errors(picture.cols);
    for (int y = 0; y < picture.rows; ++y) {
        rowErrors(output, target, scale.outputGain, y, errors);
        std::ranges::transform(errors, picture[y], [&](float error) {
            return colours[steps + cvRound(std::clamp<float>(error * stepsPerUnit, -steps, steps))];
        });
    }
    return averagedDown(picture, size);
}

} // namespace evofilter
