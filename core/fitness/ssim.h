// SSIM's window and units (Wang, Bovik, Sheikh and Simoncelli, 2004), and its scalar formulas.
#pragma once

#include "core/fitness/problem.h"

namespace evofilter {

inline constexpr int ssimTaps = 2 * ssimReach + 1;

/// One side of the separable window: a Gaussian of deviation 1.5 whose taps sum to 1.
EVOFILTER_PORTABLE constexpr double ssimWeight(int tap) {
    const double fromCentre[] = {0.26601172486179436, 0.2130055377112537,   0.10936068950970002,
                                 0.03600077212843083, 0.007598758135239185, 0.00102838008447911};
    return fromCentre[tap < ssimReach ? ssimReach - tap : tap - ssimReach];
}

/// The pixels that a tile's windows cover.
EVOFILTER_PORTABLE Tile withSsimHalo(const Tile& tile) {
    return {tile.sheet, tile.x - ssimReach, tile.y - ssimReach, tile.width + 2 * ssimReach,
            tile.height + 2 * ssimReach};
}

/// The units in which a tile's moments are taken: the data range is 1, and one of the tile's own
/// target values is 0, so that a large offset does not swamp the variances in FP32.
struct SsimUnits {
    float origin = 0;
    float gain = 1;

    SsimUnits() = default;
    EVOFILTER_PORTABLE SsimUnits(const Model& model, const SheetView& sheet, const Tile& tile)
        : origin(sheet.target.at(tile.x + tile.width / 2, tile.y + tile.height / 2)),
          gain(1 / model.dataRange) {}

    template <typename Real>
    [[nodiscard]] EVOFILTER_PORTABLE Real of(Real value) const {
        return (value - origin) * gain;
    }
};

namespace scalar {

#include "core/fitness/ssim_formulas.inc"

} // namespace scalar
} // namespace evofilter
