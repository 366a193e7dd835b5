// Sums over tiles for many candidates, on all threads and with the same bits on any number of them.
#pragma once

#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/fitness/engine.h"

#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

namespace evofilter {

/// Tiles are dealt into shares whose number does not depend on the threads. Each share is summed in
/// order, and then the shares are.
class SharedSums {
public:
    /// The fewest candidates that repay bringing a tile into a core's cache.
    static constexpr int group = 48;

    /// `addTile(tile, first, end, partial)` adds one tile for the candidates from `first` to `end`.
    /// `partial` is laid out like `sums`, which may hold several values for each candidate.
    void sum(TileRange tiles, int candidates, std::span<double> sums, const std::stop_token& stop,
             const auto& addTile) {
        const int width = static_cast<int>(sums.size());
        const int shares = std::min({tiles.count, maxShares, std::max(1, maxPartialSums / width)});
        partial_.assign(static_cast<std::size_t>(shares) * width, 0);

        const tbb::blocked_range2d<int> work(0, shares, 1, 0, divideUp(candidates, group), 1);
        tbb::parallel_for(work, [&](const tbb::blocked_range2d<int>& part) {
            for (int share = part.rows().begin(); share < part.rows().end(); ++share)
                for (int t = share; t < tiles.count && !stop.stop_requested(); t += shares)
                    addTile(tiles.first + t, part.cols().begin() * group,
                            std::min(part.cols().end() * group, candidates),
                            std::span(partial_).subspan(share * width, width));
        });
        throwIfStopped(stop);

        std::ranges::fill(sums, 0);
        for (int share = 0; share < shares; ++share)
            for (int i = 0; i < width; ++i)
                sums[i] += partial_[share * width + i];
    }

private:
    static constexpr int maxShares = 256;
    static constexpr int maxPartialSums = 1 << 20;

    std::vector<double> partial_;
};

} // namespace evofilter
