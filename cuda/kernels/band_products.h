// The GPU's kernels for the products of a cube's bands.
#pragma once

#include "core/base/integers.h"
#include "core/image/depth.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

/// The matrix of products has one more band, of ones, whose products are the others' sums. It is
/// cut into square tiles, of which only those on and below the diagonal are kept.
struct BandTiles {
    static constexpr int side = 64;
    static constexpr int chunkPixels = 256;

    int bands = 0;

    [[nodiscard]] EVOFILTER_PORTABLE int across() const { return divideUp(bands + 1, side); }
    [[nodiscard]] EVOFILTER_PORTABLE int count() const { return across() * (across() + 1) / 2; }
    [[nodiscard]] EVOFILTER_PORTABLE int entries() const { return count() * side * side; }
    /// For `row` >= `column`.
    [[nodiscard]] int entry(int row, int column) const {
        const int tile = row / side * (row / side + 1) / 2 + column / side;
        return (tile * side + row % side) * side + column % side;
    }
};

/// Adds the products of `count` chunks, as copyChunk writes them, to `shares` matrices in
/// `partial`.
void launchBandProducts(const BandTiles& tiles, const void* chunks, Depth depth, int count,
                        double* partial, int shares, const Stream& stream);

/// Writes the sum of those matrices to `total`.
void launchBandTotal(const BandTiles& tiles, const double* partial, int shares, double* total,
                     const Stream& stream);

} // namespace evofilter::cuda
