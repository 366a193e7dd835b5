// The first step of SSIM: one candidate's output on a tile and its halo, from the tensor cores.
//
// A row of the mask, laid along the diagonals of a matrix, filters 16 rows of pixels by one
// product. As for the other losses, only a candidate's difference from an anchor is rounded to
// FP16. Here the anchor is the first candidate cut to FP16's digits, so its own products are exact.
#pragma once

#include "cuda/kernels/half_batch.h"
#include "cuda/kernels/ssim_windows.cuh"

#include <cuda_fp16.h>

namespace evofilter::cuda::ssim {

/// A product takes a square patch of inputs to half as many columns of outputs.
inline constexpr int patchSide = 16;
inline constexpr int productColumns = patchSide / 2;
/// Two warps share a band of rows, and take its columns of products in turn.
inline constexpr int warpProducts = divideUp(haloColumns, patchSide);
inline constexpr int bands = divideUp(haloRows, patchSide);
inline constexpr int filterWarps = 2 * bands;
inline constexpr int spareWarps = threads / warpLanes - filterWarps;
static_assert(spareWarps >= 0 && warpProducts * patchSide <= Exchange::outputPitch);

/// A lane's weights for one product: two neighbouring taps, and the two 8 further on.
struct alignas(8) LaneWeights {
    half2 near;
    half2 far;
};

/// Turns products into an output.
struct alignas(16) OutputScale {
    float gain;
    float bias;
};

/// The layout of the staged inputs, and of a mask's "table": its OutputScale, and then for each of
/// its rows and each step along it, the LaneWeights that start at each tap. After a plane's rows
/// comes one more, which is laid over the middle one. It holds what rounding took from each
/// column's sum.
struct FilterLayout {
    /// A step's first LaneWeights start this far to the left of its first tap.
    static constexpr int lead = productColumns - 1;

    /// The products that one row of a mask takes.
    EVOFILTER_PORTABLE static constexpr int stepsFor(int width) {
        return divideUp(lead + width, patchSide);
    }
    /// A quad is 8 halves. An odd number of them puts a patch's rows in different banks.
    EVOFILTER_PORTABLE static constexpr int rowQuads(int steps) {
        return 2 * (warpProducts + steps - 1) + 1;
    }

    FilterLayout(const Model& model, HalfRange halfRange, bool exact)
        : mask(model.size),
          planes(model.inputs),
          parts(exact ? 1 : 2),
          range(halfRange),
          steps(stepsFor(mask.width)),
          planeQuads((bands * patchSide + mask.height - 1) * rowQuads(steps)),
          inputQuads(parts * planes * planeQuads),
          tableQuads(1 + planes * (mask.height + 1) * steps * patchSide / 2) {}

    MaskSize mask;
    int planes;
    /// 1 if FP16 holds the inputs exactly. With 2, what rounding took from them follows them.
    int parts;
    HalfRange range;
    int steps;
    int planeQuads;
    int inputQuads;
    int tableQuads;
};

/// Keeps the 11 leading bits.
__device__ inline float cutToHalf(float value) {
    return __uint_as_float(__float_as_uint(value) & 0xffffe000U);
}

/// One warp writes the table of the mask whose weights and bias `parameter` gives by their index.
template <typename Parameter>
__device__ void writeTable(const FilterLayout& layout, const Parameter& parameter, float4* table) {
    const int width = layout.mask.width;
    const int height = layout.mask.height;
    const int taps = layout.planes * height * width;
    float sum = 0;
    float magnitude = 0;
    for (int tap = laneIndex(); tap < taps; tap += warpLanes) {
        sum += parameter(tap);
        magnitude += fabsf(parameter(tap));
    }
    // High in FP16's range, so that small weights are not subnormal.
    const float gain = ldexpf(1, 14 - ilogbf(fmaxf(sumOverWarp(magnitude), 1e-20F)));
    sum = sumOverWarp(sum);
    if (laneIndex() == 0)
        *reinterpret_cast<OutputScale*>(table) = {1 / gain / layout.range.gain,
                                                  parameter(taps) + sum * layout.range.offset};

    const int rowEntries = layout.steps * patchSide;
    for (int entry = laneIndex(); entry < 2 * (layout.tableQuads - 1); entry += warpLanes) {
        const int plane = entry / rowEntries / (height + 1);
        const int y = entry / rowEntries % (height + 1);
        const auto at = [&](int ahead) {
            const int x = entry % rowEntries - FilterLayout::lead + ahead;
            const auto weight = [&](int row) {
                return gain * parameter((plane * height + row) * width + x);
            };
            if (x < 0 || x >= width)
                return 0.0F;
            if (y < height)
                return weight(y);
            float lost = 0;
            for (int row = 0; row < height; ++row)
                lost += weight(row) - __half2float(__float2half_rn(weight(row)));
            return lost;
        };
        reinterpret_cast<LaneWeights*>(table + 1)[entry] = {
            __floats2half2_rn(at(0), at(1)),
            __floats2half2_rn(at(productColumns), at(productColumns + 1))};
    }
}

/// The whole block copies the inputs around `halo`.
__device__ inline void stageInputs(const FilterLayout& layout, const SheetView& sheet,
                                   Border border, const Tile& halo, float4* staged) {
    const int left = halo.x - layout.mask.width / 2;
    const int top = halo.y - layout.mask.height / 2;
    const unsigned rowFours = 2 * FilterLayout::rowQuads(layout.steps);
    const unsigned planePairs = 4 * layout.planeQuads;
    const auto scaled = [&](float value) {
        return (value - layout.range.offset) * layout.range.gain;
    };
    for (int input = 0; input < layout.planes; ++input) {
        const PlaneView plane = sheet.inputs[input];
        half2* pairs = reinterpret_cast<half2*>(staged) + input * planePairs;
        const auto store = [&](unsigned at, float first, float second) {
            const half2 pair = __floats2half2_rn(first, second);
            pairs[at] = pair;
            if (layout.parts == 2)
                pairs[layout.planes * planePairs + at] =
                    __floats2half2_rn(first - __low2float(pair), second - __high2float(pair));
        };
        for (unsigned i = threadIdx.x; i < planePairs / 2; i += threads) {
            const float4 four =
                loadQuad(plane, left + 4 * (i % rowFours), top + i / rowFours, border);
            store(2 * i, scaled(four.x), scaled(four.y));
            store(2 * i + 1, scaled(four.z), scaled(four.w));
        }
    }
}

/// Lane 4 g + t gets columns 2 t and 2 t + 1 of rows g and g + 8, and then the same 8 columns on.
template <bool InShared, int Pitch>
__device__ void loadPatch(const float4* corner, unsigned (&patch)[4]) {
    if constexpr (InShared) {
        const auto address = static_cast<unsigned>(__cvta_generic_to_shared(
            corner + laneIndex() % patchSide * Pitch + laneIndex() / patchSide));
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(patch[0]), "=r"(patch[1]), "=r"(patch[2]), "=r"(patch[3])
                     : "r"(address)
                     : "memory");
    } else {
        EVOFILTER_UNROLL
        for (int i = 0; i < 4; ++i)
            patch[i] = reinterpret_cast<const unsigned*>(
                corner + (laneIndex() / 4 + i % 2 * patchSide / 2) * Pitch +
                i / 2)[laneIndex() % 4];
    }
}

/// sums += patch * weights. A lane's sums lie as the first half of its patch does, and its weights
/// take its columns of the patch to column g.
__device__ inline void addProduct(const unsigned (&patch)[4], LaneWeights weights,
                                  float (&sums)[4]) {
    const unsigned taps[] = {reinterpret_cast<const unsigned&>(weights.near),
                             reinterpret_cast<const unsigned&>(weights.far)};
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(patch[0]), "r"(patch[1]), "r"(patch[2]), "r"(patch[3]), "r"(taps[0]), "r"(taps[1]));
#else
    EVOFILTER_UNROLL
    for (int i = 0; i < 2; ++i)
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
            "{%0, %1, %2, %3};"
            : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
            : "r"(patch[2 * i]), "r"(patch[2 * i + 1]), "r"(taps[i]));
#endif
}

/// Step 1. It keeps the anchor's output on its pixels, with their base, less the units' origin.
template <bool InShared, int Steps>
class HaloFilter {
public:
    /// The inputs must have been staged.
    __device__ HaloFilter(const Model& model, const FilterLayout& layout, const SheetView& sheet,
                          const Tile& halo, float origin, const float4* staged,
                          const float4* anchorTable)
        : warp_(warpIndex() - (2 * blockIdx.x < gridDim.x ? 0 : spareWarps)),
          low_(model.low - origin),
          high_(model.high - origin) {
        if (isSpare())
            return;
        float sums[warpProducts][4] = {};
#pragma unroll 1
        for (int part = 0; part < layout.parts; ++part)
            correlate(layout, staged + part * layout.planes * layout.planeQuads, anchorTable, sums);
        const OutputScale scale = *reinterpret_cast<const OutputScale*>(anchorTable);
        EVOFILTER_UNROLL
        for (int i = 0; i < 4 * warpProducts; ++i) {
            const int x = halo.x + column(i / 4) + i % 2;
            const int y = halo.y + row(i % 4 / 2);
            anchor_[i / 4][i % 4] =
                sums[i / 4][i % 4] * scale.gain + (scale.bias - origin) +
                (sheet.base.data != nullptr ? nearestValue(sheet.base, x, y) : 0);
        }
    }

    __device__ void run(const FilterLayout& layout, const float4* staged, const float4* table,
                        Exchange& exchange) const {
        if (isSpare())
            return;
        float sums[warpProducts][4] = {};
        correlate(layout, staged, table, sums);

        const OutputScale scale = *reinterpret_cast<const OutputScale*>(table);
        const auto output = [&](int product, int i) {
            const float value = sums[product][i] * scale.gain + scale.bias + anchor_[product][i];
            return fminf(fmaxf(value, low_), high_);
        };
        EVOFILTER_UNROLL
        for (int lower = 0; lower < 2; ++lower) {
            EVOFILTER_UNROLL
            for (int product = 0; product < warpProducts; ++product)
                if (row(lower) < haloRows)
                    reinterpret_cast<float2&>(exchange.outputs[row(lower)][column(product)]) = {
                        output(product, 2 * lower), output(product, 2 * lower + 1)};
        }
    }

private:
    static constexpr int pitch = FilterLayout::rowQuads(Steps);

    __device__ bool isSpare() const { return warp_ < 0 || warp_ >= filterWarps; }
    __device__ int top() const { return warp_ / 2 * patchSide; }
    __device__ int turn() const { return warp_ % 2; }
    __device__ int row(int lower) const { return top() + lower * patchSide / 2 + laneIndex() / 4; }
    __device__ int column(int product) const {
        return product * patchSide + turn() * productColumns + laneIndex() % 4 * 2;
    }

    __device__ void correlate(const FilterLayout& layout, const float4* staged, const float4* table,
                              float (&sums)[warpProducts][4]) const {
        const LaneWeights* weights = reinterpret_cast<const LaneWeights*>(table + 1) +
                                     FilterLayout::lead + laneIndex() % 4 * 2 - laneIndex() / 4;
        const int height = layout.mask.height;
        const float4* plane = staged + top() * pitch + turn();
#pragma unroll 1
        for (int input = 0; input < layout.planes; ++input, plane += layout.planeQuads) {
#pragma unroll 1
            for (const float4* row = plane; row != plane + height * pitch; row += pitch)
                addMaskRow(row, weights, sums);
            addMaskRow(plane + height / 2 * pitch, weights, sums);
        }
    }

    /// Moves `row` on to the next. Each patch is loaded once, and serves another product in each
    /// step.
    __device__ static void addMaskRow(const float4* inputs, const LaneWeights*& row,
                                      float (&sums)[warpProducts][4]) {
        unsigned patches[warpProducts + Steps - 1][4];
        EVOFILTER_UNROLL
        for (int at = 0; at < warpProducts + Steps - 1; ++at)
            loadPatch<InShared, pitch>(inputs + 2 * at, patches[at]);
        EVOFILTER_UNROLL
        for (int step = 0; step < Steps; ++step, row += patchSide) {
            const LaneWeights weights = *row;
            EVOFILTER_UNROLL
            for (int product = 0; product < warpProducts; ++product)
                addProduct(patches[product + step], weights, sums[product]);
        }
    }

    /// A multiprocessor runs a block from each half of the grid. Their spare warps lie at opposite
    /// ends, which spreads the work over its four schedulers.
    int warp_;
    float anchor_[warpProducts][4] = {};
    float low_;
    float high_;
};

} // namespace evofilter::cuda::ssim
