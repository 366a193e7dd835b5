// A tile and its halo in shared memory, and FP32 correlation over it. Both sub-images kernels
// stage a tile once with this, and then reuse it for every candidate.
#pragma once

#include "cuda/kernels/common.cuh"
#include "cuda/kernels/job.h"

namespace evofilter::cuda {

/// A thread filters four neighbouring pixels at a time, so that one 16-byte load serves 16
/// multiplications.
inline constexpr int quadsPerRow = Tile::maxWidth / 4;
inline constexpr int quadsPerTile = quadsPerRow * Tile::maxHeight;

/// The layout of the staged pixels, and of "padded weights": a candidate whose mask rows are
/// padded with zeros to whole quads, followed by one quad that starts with the bias.
struct WindowShape {
    int planes;
    int maskWidth;
    int maskHeight;

    EVOFILTER_PORTABLE explicit WindowShape(const Model& model)
        : planes(model.inputs), maskWidth(model.size.width), maskHeight(model.size.height) {}

    EVOFILTER_PORTABLE int maskRowQuads() const { return divideUp(maskWidth, 4); }
    EVOFILTER_PORTABLE int weightQuads() const { return planes * maskHeight * maskRowQuads() + 1; }
    EVOFILTER_PORTABLE int rowQuads() const { return quadsPerRow + maskRowQuads(); }
    /// Of one plane.
    EVOFILTER_PORTABLE int rows() const { return Tile::maxHeight + maskHeight - 1; }
    EVOFILTER_PORTABLE int quads() const { return planes * rows() * rowQuads(); }

    /// One quad of a candidate's padded weights.
    EVOFILTER_PORTABLE float4 paddedWeights(const float* candidate, int quad) const {
        const int row = quad / maskRowQuads();
        const int left = quad % maskRowQuads() * 4;
        const int width = row < planes * maskHeight ? maskWidth : 1;
        const auto at = [&](int x) { return x < width ? candidate[row * maskWidth + x] : 0.0F; };
        return {at(left), at(left + 1), at(left + 2), at(left + 3)};
    }
};

/// Four neighbouring values, anywhere in the plane or beyond it.
__device__ inline float4 loadQuad(const PlaneView& plane, int x, int y, Border border) {
    if (x >= 0 && x + 4 <= plane.width && y >= 0 && y < plane.height) {
        return withSampleType(plane.depth, [&](auto zero) {
            const auto* samples = plane.row<decltype(zero)>(y) + x;
            return make_float4(plane.gain * __ldg(samples), plane.gain * __ldg(samples + 1),
                               plane.gain * __ldg(samples + 2), plane.gain * __ldg(samples + 3));
        });
    }
    float4 quad{};
#pragma unroll 1
    for (int i = 0; i < 4; ++i)
        quad = {quad.y, quad.z, quad.w, plane.at(x + i, y, border)};
    return quad;
}

/// The whole block copies the inputs around a tile to `window`.
__device__ inline void stageWindow(const Model& model, const SheetView& sheet, const Tile& tile,
                                   float4* window) {
    const WindowShape shape(model);
    const int left = tile.x - model.size.width / 2;
    const int top = tile.y - model.size.height / 2;
    const unsigned rowQuads = shape.rowQuads();
    const unsigned planeQuads = shape.rows() * rowQuads;
    for (int input = 0; input < model.inputs; ++input, window += planeQuads) {
        const PlaneView plane = sheet.inputs[input];
        for (unsigned i = threadIdx.x; i < planeQuads; i += blockDim.x)
            window[i] =
                loadQuad(plane, left + 4 * (i % rowQuads), top + i / rowQuads, model.border);
    }
}

/// What four outputs are compared with.
struct QuadTargets {
    float target[4];
    float weight[4];
    float base[4];
};

__device__ inline void unpack(float4 quad, float (&values)[4]) {
    values[0] = quad.x;
    values[1] = quad.y;
    values[2] = quad.z;
    values[3] = quad.w;
}

__device__ inline float4 pack(const float (&values)[4]) {
    return {values[0], values[1], values[2], values[3]};
}

__device__ inline QuadTargets loadTargets(const SheetView& sheet, const Tile& tile, int quad) {
    const int x = 4 * (quad % quadsPerRow);
    const int y = quad / quadsPerRow;
    const auto load = [&](const PlaneView& plane, float absent, float(&values)[4]) {
        unpack(plane.data == nullptr ? make_float4(absent, absent, absent, absent)
                                     : loadQuad(plane, tile.x + x, tile.y + y, Border::Zero),
               values);
    };
    QuadTargets targets;
    load(sheet.target, 0, targets.target);
    load(sheet.weight, 1, targets.weight);
    load(sheet.base, 0, targets.base);
    return targets;
}

/// Adds the first `Taps` weights of a quad, for each candidate, over pixels `left` and `right`.
template <int Taps, int Candidates, int Rows>
__device__ void addTaps(const float4* weights, const float4 (&left)[Rows],
                        const float4 (&right)[Rows], float (&outputs)[Candidates][Rows][4]) {
    for (int c = 0; c < Candidates; ++c) {
        float taps[4];
        unpack(weights[c], taps);
        for (int r = 0; r < Rows; ++r) {
            const float pixels[] = {left[r].x,  left[r].y,  left[r].z, left[r].w,
                                    right[r].x, right[r].y, right[r].z};
            for (int tap = 0; tap < Taps; ++tap)
                for (int i = 0; i < 4; ++i)
                    outputs[c][r][i] += taps[tap] * pixels[tap + i];
        }
    }
}

/// Filters one quad of the tile, and those below it, with several candidates. Their padded weights
/// are interleaved quad by quad.
template <int Candidates, int Rows>
__device__ void correlateQuads(const WindowShape& shape, const float4* window, int quad,
                               const float4* weights, float (&outputs)[Candidates][Rows][4]) {
    for (int c = 0; c < Candidates; ++c)
        for (int i = 0; i < Rows * 4; ++i)
            outputs[c][i / 4][i % 4] = weights[(shape.weightQuads() - 1) * Candidates + c].x;

    const int pitch = shape.rowQuads();
    const float4* row = window + quad / quadsPerRow * pitch + quad % quadsPerRow;
    for (int plane = 0; plane < shape.planes; ++plane, row += (Tile::maxHeight - 1) * pitch) {
        for (int y = 0; y < shape.maskHeight; ++y, row += pitch, weights += Candidates) {
            float4 left[Rows];
            float4 right[Rows];
            const auto slideTo = [&](int x) {
                for (int r = 0; r < Rows; ++r) {
                    left[r] = right[r];
                    right[r] = row[r * pitch + x];
                }
            };
            for (int r = 0; r < Rows; ++r)
                right[r] = row[r * pitch];
#pragma unroll 1
            for (int x = 1; x < shape.maskRowQuads(); ++x, weights += Candidates) {
                slideTo(x);
                addTaps<4>(weights, left, right, outputs);
            }
            if (shape.maskWidth % 4 == 1) {
                addTaps<1>(weights, right, right, outputs);
            } else {
                slideTo(shape.maskRowQuads());
                addTaps<3>(weights, left, right, outputs);
            }
        }
    }
}

} // namespace evofilter::cuda
