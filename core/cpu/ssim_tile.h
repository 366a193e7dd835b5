// Scores many candidates by SSIM on one tile, with the widest vectors that the CPU has.
#pragma once

#include "core/base/integers.h"
#include "core/cpu/staged_window.h"
#include "core/fitness/ssim.h"

#include <array>

namespace evofilter {

/// One thread's copy of one tile and of the halo that its windows cover.
struct SsimTile {
    /// Whole vectors of any width.
    static constexpr int pitch = roundUp(Tile::maxWidth + 2 * ssimReach, 16);
    static constexpr int rows = Tile::maxHeight + 2 * ssimReach;
    using WithHalo = std::array<float, std::size_t{pitch} * rows>;
    using Pixels = std::array<float, std::size_t{Tile::maxWidth} * Tile::maxHeight>;

    explicit SsimTile(const Model& model);
    void load(const Model& model, const SheetView& sheet, const Tile& tile);

    /// In `units`.
    alignas(64) WithHalo target{};
    /// The sheet's base, less the units' origin.
    alignas(64) WithHalo offset{};
    alignas(64) Pixels weight{};
    /// The parts of each pixel's SsimTarget.
    alignas(64) Pixels targetMean{};
    alignas(64) Pixels targetSpread{};
    StagedWindow inputs;
    cv::Size size;
    SsimUnits units;
};

/// Adds each candidate's weighted sum of 1 - SSIM on the tile to its entry of `sums`.
void scoreTile(const Model& model, const SsimTile& tile, const float* candidates,
               std::span<double> sums);

} // namespace evofilter
