// The exact moments of whole numbers, with 16-bit multiplications: four for the price of one in
// FP64.
#pragma once

#include "core/image/depth.h"

#include <span>
#include <vector>

namespace evofilter {

class WholeMoments {
public:
    explicit WholeMoments(int bands);

    /// Adds the moments of what copyChunk wrote, with `products` laid out as for addGram. Returns
    /// false, having added nothing, unless every band holds whole numbers that fit in 16 bits.
    bool add(const void* chunk, Depth depth, std::span<double> sums, std::span<double> products);

    /// A chunk whose bands are each shifted to lie around 0, and padded to a multiple of
    /// rowPadding.
    struct Centred {
        int bands = 0;
        std::vector<std::int16_t> samples{};
        /// The samples without their lowest bits.
        std::vector<std::int16_t> coarse{};
        std::vector<double> centres{};
        /// Of the samples before they were shifted.
        std::vector<double> sums{};
    };

private:
    Centred centred_;
};

} // namespace evofilter
