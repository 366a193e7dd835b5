// How much of each spatial frequency a mask lets through. Frequencies are in cycles per pixel.
#pragma once

#include "core/filter/filter.h"

namespace evofilter {

inline constexpr double nyquist = 0.5;

/// The gains on a circle of one frequency.
struct RadialGain {
    double frequency = 0;
    double lowest = 0;
    double mean = 0;
    double highest = 0;
};

struct FrequencyResponse {
    /// Samples along each axis, from -nyquist to nyquist.
    static constexpr int side = 129;

    /// Row by row, with frequency 0 in the middle.
    std::vector<double> gains{};
    /// From 0 to nyquist.
    std::vector<RadialGain> profile{};

    static constexpr double frequencyOf(int index) {
        return 2 * nyquist * index / (side - 1) - nyquist;
    }
    [[nodiscard]] double at(int x, int y) const { return gains[y * side + x]; }
};

/// A gain is the magnitude of the response, and leaves out the bias.
FrequencyResponse frequencyResponse(const Mask& mask);

} // namespace evofilter
