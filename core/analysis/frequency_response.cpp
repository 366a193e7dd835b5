// How much of each spatial frequency a mask lets through.
#include "core/analysis/frequency_response.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>

namespace evofilter {
namespace {

using Complex = std::complex<double>;
using Wave = std::vector<Complex>;

Wave waveOf(double frequency, int length) {
    const Complex step = std::polar(1.0, 2 * std::numbers::pi * frequency);
    Wave wave(length, 1.0);
    for (int i = 1; i < length; ++i)
        wave[i] = wave[i - 1] * step;
    return wave;
}

/// The response of each row to one horizontal frequency.
Wave rowResponses(const Mask& mask, double frequency) {
    const Wave wave = waveOf(frequency, mask.size.width);
    Wave rows(mask.size.height);
    for (int y = 0; y < mask.size.height; ++y)
        for (int x = 0; x < mask.size.width; ++x)
            rows[y] += mask.at(x, y) * wave[x];
    return rows;
}

double gainOf(const Wave& rows, const Wave& vertical) {
    return std::sqrt(
        std::norm(std::inner_product(rows.begin(), rows.end(), vertical.begin(), Complex())));
}

RadialGain gainsAround(const Mask& mask, double frequency) {
    // Half a turn is enough, as real weights treat opposite directions alike.
    std::array<double, 36> gains{};
    for (std::size_t i = 0; i < gains.size(); ++i) {
        const double angle = std::numbers::pi * static_cast<double>(i) / gains.size();
        gains[i] = gainOf(rowResponses(mask, frequency * std::cos(angle)),
                          waveOf(frequency * std::sin(angle), mask.size.height));
    }
    const auto [lowest, highest] = std::ranges::minmax(gains);
    return {frequency, lowest, std::reduce(gains.begin(), gains.end()) / gains.size(), highest};
}

} // namespace

FrequencyResponse frequencyResponse(const Mask& mask) {
    constexpr int side = FrequencyResponse::side;
    std::vector<Wave> rows(side);
    for (int x = 0; x < side; ++x)
        rows[x] = rowResponses(mask, FrequencyResponse::frequencyOf(x));

    FrequencyResponse response;
    for (int y = 0; y < side; ++y) {
        const double frequency = FrequencyResponse::frequencyOf(y);
        const Wave vertical = waveOf(frequency, mask.size.height);
        for (const Wave& column : rows)
            response.gains.push_back(gainOf(column, vertical));
        if (frequency >= 0)
            response.profile.push_back(gainsAround(mask, frequency));
    }
    return response;
}

} // namespace evofilter
