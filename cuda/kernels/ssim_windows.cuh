// The second and third steps of SSIM, from a candidate's output to its loss. A thread slides the
// window along a run of pixels in registers, so a value from shared memory is used many times.
#pragma once

#include "core/fitness/ssim.h"
#include "cuda/kernels/sub_image.cuh"

namespace evofilter::cuda::ssim {

using scalar::ssimMoments;

inline constexpr int haloColumns = Tile::maxWidth + 2 * ssimReach;
inline constexpr int haloRows = Tile::maxHeight + 2 * ssimReach;

/// Step 2: a thread slides the window down this many rows of one column.
inline constexpr int columnRun = 11;
inline constexpr int columnRunsPerTile = divideUp(Tile::maxHeight, columnRun);
inline constexpr int columnThreads = columnRunsPerTile * haloColumns;
/// Step 3: a thread slides it along this many pixels of one row, and adds up their losses.
inline constexpr int rowRun = 8;
inline constexpr int threads = Tile::maxWidth / rowRun * Tile::maxHeight;

/// What the steps hand on. The rows' lengths put those that a warp touches in different banks.
struct Exchange {
    static constexpr int rows = columnRunsPerTile * columnRun;
    static constexpr int outputPitch = 88;

    /// Clamped, less the units' origin.
    alignas(16) float outputs[rows + 2 * ssimReach][outputPitch];
    alignas(16) float columnSums[ssimMoments][rows][roundUp(haloColumns, 4)];
    float losses[threads];
};

/// Beyond the plane, where no window with any weight reaches, a value from its edge.
__device__ inline float nearestValue(const PlaneView& plane, int x, int y) {
    return plane.at(min(x, plane.width - 1), min(y, plane.height - 1));
}

/// Step 2. It keeps the target's values down its column.
class ColumnWindows {
public:
    __device__ ColumnWindows(const SheetView& sheet, const Tile& halo, const SsimUnits& units)
        : gain_(units.gain) {
        EVOFILTER_UNROLL
        for (int i = 0; i < reach; ++i)
            target_[i] =
                units.of(nearestValue(sheet.target, halo.x + column(), halo.y + top() + i));
    }

    __device__ void run(Exchange& exchange) const {
        slide(exchange,
              [&](int i) { return exchange.outputs[top() + i][column()] * gain_ - target_[i]; });
    }

    /// With the target in the place of the error, the sums are the target's own moments.
    __device__ void runOnTarget(Exchange& exchange) const {
        slide(exchange, [&](int i) { return target_[i]; });
    }

private:
    static constexpr int reach = columnRun + 2 * ssimReach;

    __device__ static int column() { return threadIdx.x % haloColumns; }
    __device__ static int top() { return threadIdx.x / haloColumns * columnRun; }

    template <typename ErrorAt>
    __device__ void slide(Exchange& exchange, const ErrorAt& errorAt) const {
        if (threadIdx.x >= columnThreads)
            return;
        float errors[reach];
        EVOFILTER_UNROLL
        for (int i = 0; i < reach; ++i)
            errors[i] = errorAt(i);
        EVOFILTER_UNROLL
        for (int moment = 0; moment < ssimMoments; ++moment) {
            float sums[columnRun];
            scalar::slideWindow(
                [&](int i) { return scalar::ssimTerm(moment, errors[i], target_[i]); }, sums);
            EVOFILTER_UNROLL
            for (int i = 0; i < columnRun; ++i)
                exchange.columnSums[moment][top() + i][column()] = sums[i];
        }
    }

    float target_[reach];
    float gain_;
};

/// Step 3. It keeps its pixels' weights and the target's moments.
class RowWindows {
public:
    /// `exchange` holds the result of ColumnWindows::runOnTarget.
    __device__ RowWindows(const SheetView& sheet, const Tile& tile, const SsimUnits& units,
                          const Exchange& exchange)
        : origin_(units.origin * units.gain) {
        float sums[ssimMoments][rowRun];
        slide(exchange, sums);
        EVOFILTER_UNROLL
        for (int i = 0; i < rowRun; ++i) {
            target_[i] = scalar::ssimTarget(sums[0][i], sums[1][i]);
            weights_[i] = left() + i < tile.width && row() < tile.height
                              ? sheet.weightAt(tile.x + left() + i, tile.y + row())
                              : 0;
        }
    }

    __device__ void run(Exchange& exchange) const {
        float sums[ssimMoments][rowRun];
        slide(exchange, sums);
        float sum = 0;
        EVOFILTER_UNROLL
        for (int i = 0; i < rowRun; ++i)
            sum += weights_[i] *
                   scalar::ssimLoss({sums[0][i], sums[1][i], sums[2][i]}, target_[i], origin_);
        exchange.losses[threadIdx.x] = sum;
    }

private:
    __device__ static int row() { return threadIdx.x % Tile::maxHeight; }
    __device__ static int left() { return threadIdx.x / Tile::maxHeight * rowRun; }

    __device__ static void slide(const Exchange& exchange, float (&sums)[ssimMoments][rowRun]) {
        EVOFILTER_UNROLL
        for (int moment = 0; moment < ssimMoments; ++moment) {
            float values[roundUp(rowRun + 2 * ssimReach, 4)];
            EVOFILTER_UNROLL
            for (int i = 0; i < rowRun + 2 * ssimReach; i += 4)
                unpack(
                    reinterpret_cast<const float4&>(exchange.columnSums[moment][row()][left() + i]),
                    reinterpret_cast<float(&)[4]>(values[i]));
            scalar::slideWindow([&](int i) { return values[i]; }, sums[moment]);
        }
    }

    scalar::SsimTarget<float> target_[rowRun];
    float weights_[rowRun];
    float origin_;
};

} // namespace evofilter::cuda::ssim
