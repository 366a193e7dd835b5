// The three steps that take one candidate from a staged tile to its SSIM. In each, a thread works
// on a run of pixels in registers, so that a value from shared memory serves many multiplications.
#pragma once

#include "core/fitness/ssim.h"
#include "cuda/kernels/sub_image.cuh"

namespace evofilter::cuda::ssim {

using scalar::ssimMoments;

inline constexpr int haloColumns = Tile::maxWidth + 2 * ssimReach;
inline constexpr int haloRows = Tile::maxHeight + 2 * ssimReach;

/// Step 1: a thread filters this many pixels of one row of the tile and its halo.
inline constexpr int filterRun = 16;
inline constexpr int filterRunsPerRow = divideUp(haloColumns, filterRun);
inline constexpr int filterThreads = filterRunsPerRow * haloRows;
/// Step 2: a thread slides the window down this many rows of one column.
inline constexpr int columnRun = 11;
inline constexpr int columnRunsPerTile = divideUp(Tile::maxHeight, columnRun);
inline constexpr int columnThreads = columnRunsPerTile * haloColumns;
/// Step 3: a thread slides it along this many pixels of one row, and adds up their losses.
inline constexpr int rowRun = 8;
inline constexpr int threads = Tile::maxWidth / rowRun * Tile::maxHeight;

/// What the steps hand on. Neighbouring lanes take quads from neighbouring rows, and an odd number
/// of quads in a row puts those in different banks.
struct Exchange {
    static constexpr int rows = columnRunsPerTile * columnRun;

    /// Clamped, less the units' origin.
    alignas(16) float outputs[rows + 2 * ssimReach][filterRunsPerRow * filterRun + 4];
    alignas(16) float columnMeans[ssimMoments][rows][roundUp(haloColumns, 4)];
    float losses[threads];
};

/// The inputs around a tile, and after them one candidate's padded weights. The inputs lie in
/// columns one quad wide, so that lanes on neighbouring rows read neighbouring addresses.
struct Staging {
    WindowShape mask;

    EVOFILTER_PORTABLE explicit Staging(const Model& model) : mask(model) {}

    EVOFILTER_PORTABLE int rows() const { return haloRows + mask.maskHeight - 1; }
    EVOFILTER_PORTABLE int planeQuads() const {
        return rows() * divideUp(filterRunsPerRow * filterRun + mask.maskWidth - 1, 4);
    }
    EVOFILTER_PORTABLE int inputQuads() const { return mask.planes * planeQuads(); }
    EVOFILTER_PORTABLE int quads() const { return inputQuads() + mask.weightQuads(); }
};

/// The whole block copies the inputs around `halo`.
__device__ inline void stageInputs(const Model& model, const SheetView& sheet, const Tile& halo,
                                   float4* staged) {
    const Staging staging(model);
    const int left = halo.x - model.size.width / 2;
    const int top = halo.y - model.size.height / 2;
    const unsigned rowQuads = staging.planeQuads() / staging.rows();
    for (int input = 0; input < model.inputs; ++input, staged += staging.planeQuads()) {
        const PlaneView plane = sheet.inputs[input];
        for (int i = threadIdx.x; i < staging.planeQuads(); i += threads) {
            const int x = i % rowQuads;
            const int y = i / rowQuads;
            staged[x * staging.rows() + y] = loadQuad(plane, left + 4 * x, top + y, model.border);
        }
    }
}

/// Beyond the plane, where no window with any weight reaches, a value from its edge.
__device__ inline float nearestValue(const PlaneView& plane, int x, int y) {
    return plane.at(min(x, plane.width - 1), min(y, plane.height - 1));
}

/// Reads whole quads that lie `stride` apart.
template <int Count>
__device__ void readQuads(const float4* quads, int stride, float (&values)[Count]) {
    EVOFILTER_UNROLL
    for (int i = 0; i < Count; i += 4)
        unpack(quads[i / 4 * stride], reinterpret_cast<float(&)[4]>(values[i]));
}

/// A mask's row is taken this many taps at a time, and then its odd rest.
inline constexpr int tapsAtOnce = 8;

template <int Taps>
__device__ void addRun(const float4* weights, const float4* inputs, int rows,
                       float (&outputs)[filterRun]) {
    float taps[roundUp(Taps, 4)];
    float pixels[roundUp(filterRun + Taps - 1, 4)];
    readQuads(weights, 1, taps);
    readQuads(inputs, rows, pixels);
    EVOFILTER_UNROLL
    for (int i = 0; i < Taps * filterRun; ++i)
        outputs[i % filterRun] += taps[i / filterRun] * pixels[i / filterRun + i % filterRun];
}

/// Step 1. It keeps its pixels' base, less the units' origin.
class RunFilter {
public:
    __device__ RunFilter(const Model& model, const SheetView& sheet, const Tile& halo, float origin)
        : low_(model.low - origin), high_(model.high - origin) {
        EVOFILTER_UNROLL
        for (int i = 0; i < filterRun; ++i)
            offsets_[i] = -origin;
        if (sheet.base.data != nullptr) {
            EVOFILTER_UNROLL
            for (int i = 0; i < filterRun; ++i)
                offsets_[i] += nearestValue(sheet.base, halo.x + left() + i, halo.y + row());
        }
    }

    __device__ void run(const Staging& staging, const float4* staged, Exchange& exchange) const {
        if (threadIdx.x >= filterThreads)
            return;
        float outputs[filterRun];
        const float bias = staged[staging.quads() - 1].x;
        EVOFILTER_UNROLL
        for (int i = 0; i < filterRun; ++i)
            outputs[i] = offsets_[i] + bias;
        withConstant<0, tapsAtOnce / 2 - 1>(
            staging.mask.maskWidth % tapsAtOnce / 2,
            [&](auto half) { correlate<2 * half() + 1>(staging, staged, outputs); });

        EVOFILTER_UNROLL
        for (float& output : outputs)
            output = fminf(fmaxf(output, low_), high_);
        EVOFILTER_UNROLL
        for (int i = 0; i < filterRun; i += 4)
            reinterpret_cast<float4&>(exchange.outputs[row()][left() + i]) =
                pack(reinterpret_cast<float(&)[4]>(outputs[i]));
    }

private:
    __device__ static int row() { return threadIdx.x % haloRows; }
    __device__ static int left() { return threadIdx.x / haloRows * filterRun; }

    template <int Rest>
    __device__ static void correlate(const Staging& staging, const float4* staged,
                                     float (&outputs)[filterRun]) {
        const int rows = staging.rows();
        const float4* weights = staged + staging.inputQuads();
        const float4* plane = staged + left() / 4 * rows + row();
#pragma unroll 1
        for (int input = 0; input < staging.mask.planes; ++input, plane += staging.planeQuads()) {
#pragma unroll 1
            for (int y = 0; y < staging.mask.maskHeight; ++y, weights += divideUp(Rest, 4)) {
                const float4* inputs = plane + y;
#pragma unroll 1
                for (int x = Rest; x < staging.mask.maskWidth; x += tapsAtOnce) {
                    addRun<tapsAtOnce>(weights, inputs, rows, outputs);
                    weights += tapsAtOnce / 4;
                    inputs += tapsAtOnce / 4 * rows;
                }
                addRun<Rest>(weights, inputs, rows, outputs);
            }
        }
    }

    float offsets_[filterRun];
    float low_;
    float high_;
};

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

    /// With the target in the place of the error, the means are the target's own moments.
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
            float means[columnRun];
            scalar::slideWindow(
                [&](int i) { return scalar::ssimTerm(moment, errors[i], target_[i]); }, means);
            EVOFILTER_UNROLL
            for (int i = 0; i < columnRun; ++i)
                exchange.columnMeans[moment][top() + i][column()] = means[i];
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
        float means[ssimMoments][rowRun];
        slide(exchange, means);
        EVOFILTER_UNROLL
        for (int i = 0; i < rowRun; ++i) {
            target_[i] = scalar::ssimTarget(means[0][i], means[1][i]);
            weights_[i] = left() + i < tile.width && row() < tile.height
                              ? sheet.weightAt(tile.x + left() + i, tile.y + row())
                              : 0;
        }
    }

    __device__ void run(Exchange& exchange) const {
        float means[ssimMoments][rowRun];
        slide(exchange, means);
        float sum = 0;
        EVOFILTER_UNROLL
        for (int i = 0; i < rowRun; ++i)
            sum += weights_[i] *
                   scalar::ssimLoss({means[0][i], means[1][i], means[2][i]}, target_[i], origin_);
        exchange.losses[threadIdx.x] = sum;
    }

private:
    __device__ static int row() { return threadIdx.x % Tile::maxHeight; }
    __device__ static int left() { return threadIdx.x / Tile::maxHeight * rowRun; }

    __device__ static void slide(const Exchange& exchange, float (&means)[ssimMoments][rowRun]) {
        EVOFILTER_UNROLL
        for (int moment = 0; moment < ssimMoments; ++moment) {
            float values[roundUp(rowRun + 2 * ssimReach, 4)];
            readQuads(reinterpret_cast<const float4*>(&exchange.columnMeans[moment][row()][left()]),
                      1, values);
            scalar::slideWindow([&](int i) { return values[i]; }, means[moment]);
        }
    }

    scalar::SsimTarget<float> target_[rowRun];
    float weights_[rowRun];
    float origin_;
};

} // namespace evofilter::cuda::ssim
