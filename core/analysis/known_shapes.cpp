// The masks of well-known filters.
#include "core/analysis/known_shapes.h"

#include "core/analysis/taps.h"

#include <algorithm>
#include <numbers>

namespace evofilter::shapes {
namespace {

Mask normalised(Mask mask) {
    const double sum = sumOf(mask);
    for (double& weight : mask.weights)
        weight /= sum;
    return mask;
}

Mask blurWithin(double radius, auto weight) {
    const int side = 2 * static_cast<int>(std::ceil(radius)) + 1;
    return normalised(maskOf({side, side}, weight));
}

/// The share of the pixel at (x, y) that lies within the radius.
double coverage(int x, int y, double radius) {
    constexpr int strips = 16;
    const double distance = std::sqrt(x * x + y * y);
    if (std::abs(distance - radius) > 1)
        return distance < radius ? 1 : 0;
    double area = 0;
    for (int strip = 0; strip < strips; ++strip) {
        const double u = x - 0.5 + (strip + 0.5) / strips;
        const double reach = std::sqrt(std::max(0.0, radius * radius - u * u));
        area += std::max(0.0, std::min(y + 0.5, reach) - std::max(y - 0.5, -reach));
    }
    return area / strips;
}

/// Calls `weight(along, across, step)` with the tap's distances along and across the line. `step`
/// is the line's larger direction cosine.
Mask lineOf(double length, double angle, auto weight) {
    const double cosine = std::cos(angle * std::numbers::pi / 180);
    const double sine = std::sin(angle * std::numbers::pi / 180);
    return blurWithin(length / 2, [&](int x, int y) {
        return weight(std::abs(x * cosine - y * sine), std::abs(x * sine + y * cosine),
                      std::max(std::abs(cosine), std::abs(sine)));
    });
}

Mask quarterTurned(const Mask& mask) {
    return maskOf({mask.size.height, mask.size.width},
                  [&](int x, int y) { return tapAt(mask, y, -x); });
}

Mask gradient(const std::vector<double>& slope, const std::vector<double>& smoothing) {
    const MaskSize size{static_cast<int>(slope.size()), static_cast<int>(smoothing.size())};
    return maskOf(size, [&](int x, int y) {
        return slope[x + size.width / 2] * smoothing[y + size.height / 2];
    });
}

std::vector<Named> listFixed() {
    std::vector<Named> all{
        {"Laplacian, 4 neighbours", {{3, 3}, {0, 1, 0, 1, -4, 1, 0, 1, 0}}},
        {"Laplacian, 8 neighbours", {{3, 3}, {1, 1, 1, 1, -8, 1, 1, 1, 1}}},
        {"Laplacian, diagonal", {{3, 3}, {1, 0, 1, 0, -4, 0, 1, 0, 1}}},
        {"Laplacian, isotropic", {{3, 3}, {1, 4, 1, 4, -20, 4, 1, 4, 1}}},
    };
    for (const auto& [name, mask] : std::to_array<Named>({
             {"Central difference", gradient({-1, 0, 1}, {1})},
             {"Prewitt", gradient({-1, 0, 1}, {1, 1, 1})},
             {"Sobel", gradient({-1, 0, 1}, {1, 2, 1})},
             {"Scharr", gradient({-1, 0, 1}, {3, 10, 3})},
             {"5 × 5 Sobel", gradient({-1, -2, 0, 2, 1}, {1, 4, 6, 4, 1})},
         })) {
        all.push_back({name + " in x", mask});
        all.push_back({name + " in y", quarterTurned(mask)});
    }
    for (auto [name, mask] : std::to_array<Named>({
             {"Sobel, diagonal", {{3, 3}, {-2, -1, 0, -1, 0, 1, 0, 1, 2}}},
             {"Emboss", {{3, 3}, {-2, -1, 0, -1, 1, 1, 0, 1, 2}}},
             {"Emboss", {{3, 3}, {-1, -1, 0, -1, 1, 1, 0, 1, 1}}},
             {"Emboss", {{3, 3}, {-1, -1, 0, -1, 0, 1, 0, 1, 1}}},
             {"Emboss", {{3, 3}, {-1, 0, 0, 0, 1, 0, 0, 0, 1}}},
             {"Emboss", {{3, 3}, {-1, 0, 0, 0, 0, 0, 0, 0, 1}}},
         })) {
        for (int turn = 0; turn < 4; ++turn, mask = quarterTurned(mask))
            all.push_back({name, mask});
    }
    return all;
}

} // namespace

Mask box(MaskSize size) {
    return {size, std::vector(size.taps(), 1.0 / size.taps())};
}

Mask gaussian(MaskSize size, double sigmaX, double sigmaY) {
    const auto bell = [](int length, double sigma) {
        return maskOf({length, 1},
                      [&](int x, int /*y*/) { return std::exp(-x * x / (2 * sigma * sigma)); });
    };
    const Mask across = bell(size.width, sigmaX);
    const Mask down = bell(size.height, sigmaY);
    return normalised(
        maskOf(size, [&](int x, int y) { return tapAt(across, x, 0) * tapAt(down, y, 0); }));
}

Mask hardDisc(double radius) {
    return blurWithin(radius, [&](int x, int y) { return std::sqrt(x * x + y * y) <= radius; });
}

Mask smoothDisc(double radius) {
    return blurWithin(radius, [&](int x, int y) { return coverage(x, y, radius); });
}

Mask hardLine(double length, double angle) {
    return lineOf(length, angle, [&](double along, double across, double step) {
        return along <= length / 2 && across <= step / 2;
    });
}

Mask smoothLine(double length, double angle) {
    return lineOf(length, angle, [&](double along, double across, double /*step*/) {
        const double beyond = std::max(0.0, along - (length - 1) / 2);
        return std::max(0.0, 1 - std::sqrt(beyond * beyond + across * across));
    });
}

const std::vector<Named>& fixed() {
    static const std::vector<Named> all = listFixed();
    return all;
}

} // namespace evofilter::shapes
