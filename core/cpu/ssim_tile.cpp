// Scores many candidates by SSIM on one tile, with the widest vectors that the CPU has.
#include "core/cpu/ssim_tile.h"

#include "core/base/simd.h"
#include "core/cpu/tile_scorer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/ssim_tile.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/floats-inl.h"
#include "core/numeric/register_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

constexpr int pitch = SsimTile::pitch;

#include "core/fitness/ssim_formulas.inc"

/// So many candidates by so many vectors nearly fill the registers, and divide a row.
constexpr int blockCandidates = HWY_MAX_BYTES == 64 ? 4 : 6;
constexpr int blockVectors = HWY_MAX_BYTES == 64 ? 5 : 2;
/// The rows whose windows are summed together, down the columns and then along the rows.
constexpr int bandRows = 8;

struct alignas(64) Errors {
    SsimTile::WithHalo values;
};

/// The columns that the windows of whole vectors of pixels cover.
int haloWidth(const SsimTile& tile) {
    return roundUp(tile.size.width, lanes) + 2 * ssimReach;
}

/// Each candidate's clamped output less the target, halo included.
template <int Count>
void findErrors(const Model& model, const SsimTile& tile, const float* candidates, Errors* errors) {
    using Block = RegisterBlock<float, Count, Count == 1 ? 5 : blockVectors>;
    const std::span<const int> offsets = tile.inputs.tapOffsets();
    const std::ptrdiff_t stride = model.parameters();
    for (int y = 0; y < tile.size.height + 2 * ssimReach; ++y) {
        for (int x = 0; x < haloWidth(tile); x += Block::columns) {
            Block outputs;
            outputs.fill(candidates + offsets.size(), stride);
            const float* pixels = tile.inputs.row(y) + x;
            const float* weights = candidates;
            for (const int offset : offsets)
                outputs.addOuterProduct(weights++, stride, pixels + offset);

            const Vector low = hn::Set(d, model.low - tile.units.origin);
            const Vector high = hn::Set(d, model.high - tile.units.origin);
            const Vector gain = hn::Set(d, tile.units.gain);
            EVOFILTER_UNROLL
            for (int v = 0; v < Block::columns / lanes; ++v) {
                const int at = y * pitch + x + v * lanes;
                EVOFILTER_UNROLL
                for (int c = 0; c < Count; ++c) {
                    const Vector output =
                        hn::Add(outputs.sums[c][v], hn::Load(d, &tile.offset[at]));
                    hn::Store(hn::MulSub(hn::Min(hn::Max(output, low), high), gain,
                                         hn::Load(d, &tile.target[at])),
                              d, &errors[c].values[at]);
                }
            }
        }
    }
}

template <int Moment>
HWY_INLINE void sumDownColumns(const float* errors, const float* target, int width, float* out) {
    for (int x = 0; x < width; x += lanes) {
        Vector sums[bandRows];
        slideWindow(
            [&](int y) HWY_ATTR {
                const int at = y * pitch + x;
                return ssimTerm(Moment, hn::Load(d, errors + at), hn::Load(d, target + at));
            },
            sums);
        EVOFILTER_UNROLL
        for (int y = 0; y < bandRows; ++y)
            hn::Store(sums[y], d, out + y * pitch + x);
    }
}

/// Calls `use` with the place and the windows' sums of each vector of the tile's pixels.
template <typename Use>
HWY_INLINE void forEachWindow(const SsimTile& tile, const SsimTile::WithHalo& errors,
                              const Use& use) {
    alignas(64) float band[ssimMoments][bandRows * pitch];
    const int width = haloWidth(tile);
    for (int top = 0; top < tile.size.height; top += bandRows) {
        sumDownColumns<0>(&errors[top * pitch], &tile.target[top * pitch], width, band[0]);
        sumDownColumns<1>(&errors[top * pitch], &tile.target[top * pitch], width, band[1]);
        sumDownColumns<2>(&errors[top * pitch], &tile.target[top * pitch], width, band[2]);
        for (int y = 0; y < std::min(bandRows, tile.size.height - top); ++y) {
            for (int x = 0; x < tile.size.width; x += lanes) {
                Vector sums[ssimMoments];
                EVOFILTER_UNROLL
                for (int moment = 0; moment < ssimMoments; ++moment) {
                    const float* row = &band[moment][y * pitch + x];
                    Vector sum[1];
                    slideWindow([&](int at) HWY_ATTR { return hn::LoadU(d, row + at); }, sum);
                    sums[moment] = sum[0];
                }
                use((top + y) * Tile::maxWidth + x, sums);
            }
        }
    }
}

/// Moves the target and the base to the tile's units, and takes the target's own moments.
HWY_FLATTEN void prepareTarget(SsimTile& tile) {
    const Vector origin = hn::Set(d, tile.units.origin);
    const Vector gain = hn::Set(d, tile.units.gain);
    for (int at = 0; at < (tile.size.height + 2 * ssimReach) * pitch; at += lanes) {
        hn::Store(hn::Mul(hn::Sub(hn::Load(d, &tile.target[at]), origin), gain), d,
                  &tile.target[at]);
        hn::Store(hn::Sub(hn::Load(d, &tile.offset[at]), origin), d, &tile.offset[at]);
    }
    forEachWindow(tile, tile.target, [&](int at, const Vector(&sums)[ssimMoments]) HWY_ATTR {
        const SsimTarget<Vector> target = ssimTarget(sums[0], sums[1]);
        hn::Store(target.mean, d, &tile.targetMean[at]);
        hn::Store(target.spread, d, &tile.targetSpread[at]);
    });
}

HWY_FLATTEN float sumLosses(const SsimTile& tile, const Errors& errors) {
    const Vector origin = hn::Set(d, tile.units.origin * tile.units.gain);
    Vector sum = hn::Zero(d);
    forEachWindow(tile, errors.values, [&](int at, const Vector(&sums)[ssimMoments]) HWY_ATTR {
        const SsimTarget<Vector> target{hn::Load(d, &tile.targetMean[at]),
                                        hn::Load(d, &tile.targetSpread[at])};
        sum = hn::MulAdd(hn::Load(d, &tile.weight[at]), ssimLoss(sums, target, origin), sum);
    });
    return sumOfLanes(sum);
}

void scoreSsimTile(const Model& model, const SsimTile& tile, const float* candidates,
                   std::span<double> sums) {
    // The last band may reach into rows that an earlier tile left. Its sums there are not used.
    thread_local std::vector<Errors> errors(blockCandidates);
    for (std::size_t first = 0; first < sums.size();) {
        const int count = first + blockCandidates <= sums.size() ? blockCandidates : 1;
        (count == 1 ? findErrors<1>
                    : findErrors<blockCandidates>)(model, tile,
                                                   candidates + first * model.parameters(),
                                                   errors.data());
        for (int c = 0; c < count; ++c)
            sums[first++] += sumLosses(tile, errors[c]);
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(prepareTarget);
HWY_EXPORT(scoreSsimTile);

SsimTile::SsimTile(const Model& model) : inputs({pitch, rows}, model.size, model.inputs) {}

void SsimTile::load(const Model& model, const SheetView& sheet, const Tile& tile) {
    const Tile halo = withSsimHalo(tile);
    // Whole rows, so that every value that is computed with belongs to this tile.
    const cv::Rect area(halo.x, halo.y, pitch, halo.height);
    size = {tile.width, tile.height};
    units = {model, sheet, tile};
    inputs.load({sheet.inputs, sheet.inputs + model.inputs}, area, model.border);
    readWindow(sheet.target, area, Border::Replicate, target.data(), pitch);
    if (sheet.base.data != nullptr)
        readWindow(sheet.base, area, Border::Replicate, offset.data(), pitch);
    else
        std::fill_n(offset.begin(), area.area(), 0.0F);
    stageWeights(sheet, tile, weight.data());
    HWY_DYNAMIC_DISPATCH(prepareTarget)(*this);
}

void scoreTile(const Model& model, const SsimTile& tile, const float* candidates,
               std::span<double> sums) {
    HWY_DYNAMIC_DISPATCH(scoreSsimTile)(model, tile, candidates, sums);
}

} // namespace evofilter
#endif
