// Haralick's features of one window, straight from their definitions.
#pragma once

#include "core/channels/texture_options.h"

#include <opencv2/core.hpp>

#include <map>

namespace evofilter::test {

/// In the order of TextureFeature.
using TextureValues = cv::Vec<double, 16>;

/// The symmetric, normalised co-occurrence matrix, without its zeros.
inline std::map<std::pair<int, int>, double> cooccurrences(const cv::Mat1b& window,
                                                           cv::Point step) {
    std::map<std::pair<int, int>, double> matrix;
    const cv::Rect whole({}, window.size());
    const cv::Rect firsts = whole & (whole - step);
    for (int y = firsts.y; y < firsts.br().y; ++y) {
        for (int x = firsts.x; x < firsts.br().x; ++x) {
            matrix[{window(y, x), window(y + step.y, x + step.x)}] += 0.5 / firsts.area();
            matrix[{window(y + step.y, x + step.x), window(y, x)}] += 0.5 / firsts.area();
        }
    }
    return matrix;
}

inline TextureValues haralickFeatures(const cv::Mat1b& window, cv::Point step) {
    const auto matrix = cooccurrences(window, step);
    const auto expected = [&](const auto& value) {
        double total = 0;
        for (const auto& [cell, p] : matrix)
            total += p * value(cell.first, cell.second);
        return total;
    };
    const auto entropyBy = [&](const auto& key) {
        std::map<int, double> shares;
        for (const auto& [cell, p] : matrix)
            shares[key(cell.first, cell.second)] += p;
        return expected([&](int i, int j) { return -std::log(shares[key(i, j)]); });
    };
    const auto gap = [](int i, int j) { return std::abs(i - j); };
    const double mean = expected([](int i, int) { return i; });
    const double variance = expected([&](int i, int) { return std::pow(i - mean, 2); });
    const double covariance = expected([&](int i, int j) { return (i - mean) * (j - mean); });
    const double secondMoment = expected([&](int i, int j) { return matrix.at({i, j}); });
    const double meanGap = expected(gap);
    const auto cluster = [&](int power) {
        return expected([&](int i, int j) { return std::pow(i + j - 2 * mean, power); });
    };
    return {expected([](int i, int j) { return (i - j) * (i - j); }),
            meanGap,
            expected([](int i, int j) { return 1.0 / (1 + (i - j) * (i - j)); }),
            secondMoment,
            std::sqrt(secondMoment),
            variance < 1e-12 ? 1 : covariance / variance,
            mean,
            variance,
            entropyBy([](int i, int j) { return 256 * i + j; }),
            expected(std::plus()),
            cluster(2),
            entropyBy(std::plus()),
            expected([&](int i, int j) { return std::pow(gap(i, j) - meanGap, 2); }),
            entropyBy(gap),
            cluster(3),
            cluster(4)};
}

/// At one pixel of a plane of levels, averaged over the directions.
inline TextureValues textureAt(const cv::Mat1b& levels, cv::Point pixel,
                               const TextureOptions& options) {
    cv::Mat1b window(options.window, options.window);
    const auto reflected = [&](int index, int size) {
        return cv::borderInterpolate(index - options.window / 2, size, cv::BORDER_REFLECT_101);
    };
    for (int y = 0; y < window.rows; ++y)
        for (int x = 0; x < window.cols; ++x)
            window(y, x) =
                levels(reflected(pixel.y + y, levels.rows), reflected(pixel.x + x, levels.cols));
    const int straight = options.distance;
    const int slanted = cvRound(straight / std::sqrt(2));
    const std::map<int, cv::Point> steps{{0, {straight, 0}},
                                         {45, {slanted, slanted}},
                                         {90, {0, straight}},
                                         {135, {-slanted, slanted}}};
    TextureValues total;
    for (const int degrees : options.directions)
        total += haralickFeatures(window, steps.at(degrees));
    return total / static_cast<double>(options.directions.size());
}

} // namespace evofilter::test
