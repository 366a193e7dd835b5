// Scores many candidates on one tile, with the widest vectors that the CPU has.
#include "core/cpu/tile_scorer.h"

#include "core/base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/tile_scorer.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/register_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

#include "core/fitness/loss_formulas.inc"

/// Six candidates by this many vectors of pixels nearly fill the vector registers.
constexpr int blockCandidates = 6;
constexpr int blockVectors = HWY_MAX_BYTES == 64 ? 4 : 2;

/// Each pixel is loaded once for all `Count` candidates, and no output is ever stored.
template <Loss Kind, int Count>
void scoreCandidates(const Model& model, const StagedTile& tile, const float* candidates,
                     double* sums) {
    using Block = RegisterBlock<float, Count, Count == 1 ? 4 : blockVectors>;
    const typename Block::Tag d;
    const std::span<const int> offsets = tile.inputs.tapOffsets();
    const std::ptrdiff_t stride = model.parameters();
    const auto low = hn::Set(d, model.low);
    const auto high = hn::Set(d, model.high);

    RegisterBlock<float, Count, 1> losses;
    losses.clear();
    for (int y = 0; y < tile.size.height; ++y) {
        for (int x = 0; x < tile.size.width; x += Block::columns) {
            Block outputs;
            outputs.fill(candidates + offsets.size(), stride);
            const float* pixels = tile.inputs.row(y) + x;
            const float* weights = candidates;
            for (const int offset : offsets)
                outputs.addOuterProduct(weights++, stride, pixels + offset);

            const int first = y * Tile::maxWidth + x;
            if (tile.hasBase) {
                const float one = 1;
                outputs.addOuterProduct(&one, 0, &tile.base[first]);
            }
#pragma GCC unroll 8
            for (int v = 0; v < Block::columns / Block::lanes; ++v) {
                const int at = first + v * Block::lanes;
                const auto factor = errorFactor<Kind>(hn::Load(d, &tile.weight[at]));
                const auto target = hn::Load(d, &tile.target[at]);
#pragma GCC unroll 8
                for (int c = 0; c < Count; ++c) {
                    const auto output = hn::Min(hn::Max(outputs.sums[c][v], low), high);
                    losses.sums[c][0] =
                        addLoss<Kind>(losses.sums[c][0], hn::Mul(hn::Sub(output, target), factor));
                }
            }
        }
    }
    for (int c = 0; c < Count; ++c)
        sums[c] += hn::GetLane(hn::SumOfLanes(d, losses.sums[c][0]));
}

template <Loss Kind>
void scoreAll(const Model& model, const StagedTile& tile, const float* candidates,
              std::span<double> sums) {
    const std::size_t stride = model.parameters();
    std::size_t c = 0;
    for (; c + blockCandidates <= sums.size(); c += blockCandidates)
        scoreCandidates<Kind, blockCandidates>(model, tile, candidates + c * stride, &sums[c]);
    for (; c < sums.size(); ++c)
        scoreCandidates<Kind, 1>(model, tile, candidates + c * stride, &sums[c]);
}

void scoreTile(const Model& model, const StagedTile& tile, const float* candidates,
               std::span<double> sums) {
    withLoss(model.loss, [&](auto kind) { scoreAll<kind()>(model, tile, candidates, sums); });
}

const char* instructionSet() {
    return HWY_TARGET == HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(scoreTile);
HWY_EXPORT(instructionSet);

StagedTile::StagedTile(const Model& model)
    : inputs({Tile::maxWidth, Tile::maxHeight}, model.size, model.inputs) {}

void StagedTile::load(const Model& model, const SheetView& sheet, const Tile& tile) {
    const cv::Rect area(tile.x, tile.y, tile.width, tile.height);
    size = area.size();
    hasBase = sheet.base.data != nullptr;
    inputs.load({sheet.inputs, sheet.inputs + model.inputs}, area, model.border);
    readWindow(sheet.target, area, model.border, target.data(), Tile::maxWidth);
    if (hasBase)
        readWindow(sheet.base, area, model.border, base.data(), Tile::maxWidth);
    stageWeights(sheet, tile, weight.data());
}

void stageWeights(const SheetView& sheet, const Tile& tile, float* weights) {
    for (int y = 0; y < tile.height; ++y) {
        float* row = weights + y * Tile::maxWidth;
        std::fill(std::fill_n(row, tile.width, 1.0F), row + Tile::maxWidth, 0.0F);
    }
    if (sheet.weight.data != nullptr)
        readWindow(sheet.weight, {tile.x, tile.y, tile.width, tile.height}, Border::Zero, weights,
                   Tile::maxWidth);
}

void scoreTile(const Model& model, const StagedTile& tile, const float* candidates,
               std::span<double> sums) {
    HWY_DYNAMIC_DISPATCH(scoreTile)(model, tile, candidates, sums);
}

const char* instructionSet() {
    return HWY_DYNAMIC_DISPATCH(instructionSet)();
}

} // namespace evofilter
#endif
