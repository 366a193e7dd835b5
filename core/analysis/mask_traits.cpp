// A mask's symmetry and separability, in words.
#include "core/analysis/mask_traits.h"

#include "core/analysis/taps.h"

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include <map>

namespace evofilter {
namespace {

/// Distances, as shares of the weights' norm. FP32 rounding still counts as exact.
constexpr double exactly = 1e-6;
constexpr double nearly = 0.03;

/// From the mask to the nearest one that has a trait, given by `nearest(x, y, weight)`.
double distanceTo(const Mask& mask, auto nearest) {
    double squares = 0;
    forEachTap(mask, [&](int x, int y, double weight) {
        squares += std::pow(weight - nearest(x, y, weight), 2);
    });
    return squares == 0 ? 0 : std::sqrt(squares / energyOf(mask));
}

/// Takes each tap to its mirror image: (x, y) times the signs, and then swapped.
struct Mirror {
    int xSign = 1;
    int ySign = 1;
    bool swaps = false;
};

/// `parity` is 1 for an even mask and -1 for an odd one.
double distanceTo(const Mask& mask, Mirror mirror, int parity) {
    return distanceTo(mask, [&](int x, int y, double weight) {
        const int u = x * mirror.xSign;
        const int v = y * mirror.ySign;
        return (weight + parity * (mirror.swaps ? tapAt(mask, v, u) : tapAt(mask, u, v))) / 2;
    });
}

/// Taps that the mask lacks on its shorter axis count as 0.
double distanceToRadial(const Mask& mask) {
    const int side = std::max(mask.size.width, mask.size.height);
    const Mask square = maskOf({side, side}, [&](int x, int y) { return tapAt(mask, x, y); });
    std::map<int, std::pair<double, int>> rings;
    forEachTap(square, [&](int x, int y, double weight) {
        auto& [sum, count] = rings[x * x + y * y];
        sum += weight;
        ++count;
    });
    return distanceTo(square, [&](int x, int y, double /*weight*/) {
        const auto [sum, count] = rings[x * x + y * y];
        return sum / count;
    });
}

std::string qualified(std::string_view trait, double distance) {
    return fmt::format("{}{}", distance > exactly ? "nearly " : "", trait);
}

} // namespace

std::string describeSymmetry(const Mask& mask) {
    const auto even = [&](Mirror mirror) { return distanceTo(mask, mirror, 1); };
    const auto odd = [&](Mirror mirror) { return distanceTo(mask, mirror, -1); };
    constexpr Mirror inX{-1, 1};
    constexpr Mirror inY{1, -1};
    constexpr Mirror halfTurn{-1, -1};
    const auto traits = std::to_array<std::pair<std::string_view, double>>({
        {"radially symmetric", distanceToRadial(mask)},
        {"symmetric in x and y", std::max(even(inX), even(inY))},
        {"odd in x, even in y", std::max(odd(inX), even(inY))},
        {"even in x, odd in y", std::max(even(inX), odd(inY))},
        {"odd in x and y", std::max(odd(inX), odd(inY))},
        // A single row or column is its own mirror image, which says nothing.
        {"symmetric in x", mask.size.width > 1 ? even(inX) : 1},
        {"symmetric in y", mask.size.height > 1 ? even(inY) : 1},
        {"odd in x", odd(inX)},
        {"odd in y", odd(inY)},
        {"point-symmetric", even(halfTurn)},
        {"odd about the centre", odd(halfTurn)},
        {"diagonally symmetric", std::min(even({1, 1, true}), even({-1, -1, true}))},
    });
    for (const auto& [trait, distance] : traits)
        if (distance <= nearly)
            return qualified(trait, distance);
    return "not symmetric";
}

std::string describeSeparability(const Mask& mask) {
    std::vector<double> values;
    cv::SVD::compute(cv::Mat(mask.weights).reshape(1, mask.size.height), values, cv::SVD::NO_UV);
    const double energy = energyOf(mask);
    const auto distanceToRank = [&](int rank) {
        const auto rest = values.begin() + rank;
        const double squares = std::transform_reduce(rest, values.end(), rest, 0.0);
        return squares == 0 ? 0 : std::sqrt(squares / energy);
    };
    int rank = 1;
    while (distanceToRank(rank) > nearly)
        ++rank;
    return qualified(rank == 1 ? "separable" : fmt::format("rank {}", rank), distanceToRank(rank));
}

} // namespace evofilter
