// The mean, covariance and noise of those bands of a cube that tell something of their own.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace evofilter {

struct BandMoments;

/// Why a band is left out.
enum class BandFault : std::uint8_t {
    NoData,
    Constant,
    /// An earlier band, perhaps with another gain and offset.
    Duplicate,
    /// A weighted sum of other bands, as interpolation makes it.
    Dependent,
    /// As its file says.
    MarkedBad,
};

constexpr auto names(BandFault /*tag*/) {
    return arrayOf<std::string_view>(
        {"no_data", "constant", "duplicate", "dependent", "marked_bad"});
}

struct LeftOutBand {
    int band = 0;
    BandFault fault = BandFault::NoData;

    bool operator==(const LeftOutBand&) const = default;
};

struct BandStatistics {
    double pixels = 0;
    /// Those that the rest describes, in ascending order.
    std::vector<int> bands{};
    std::vector<LeftOutBand> leftOut{};
    std::vector<double> means{};
    /// Unbiased, with a row for each band.
    std::vector<double> covariance{};
    /// The deviation of what the other bands cannot predict of each. Empty for a cube without
    /// noise, most of whose bands the others predict exactly.
    std::vector<double> noise{};
};

/// `measured` are the cube's bands that the moments are of; its others have no data. Throws an
/// Error that gives the cause if there are too few pixels, or no band varies.
BandStatistics statisticsOf(const BandMoments& moments, std::span<const int> measured, int bands);

/// A sentence for each kind of fault, with the bands counted from 1.
std::vector<std::string> describe(std::span<const LeftOutBand> leftOut);

} // namespace evofilter
