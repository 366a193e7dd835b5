// Scores many candidates on one tile, with the widest vectors that the CPU has.
#pragma once

#include "core/cpu/staged_window.h"
#include "core/fitness/problem.h"

#include <array>

namespace evofilter {

/// One thread's copy of one tile.
struct StagedTile {
    using Pixels = std::array<float, std::size_t{Tile::maxWidth} * Tile::maxHeight>;

    explicit StagedTile(const Model& model);
    void load(const Model& model, const SheetView& sheet, const Tile& tile);

    StagedWindow inputs;
    cv::Size size;
    bool hasBase = false;
    alignas(64) Pixels target{};
    /// Zero to the right of a narrow tile, so that whole vectors can be scored.
    alignas(64) Pixels weight{};
    alignas(64) Pixels base{};
};

/// Writes a tile's weights to rows of Tile::maxWidth, filled up with zeros.
void stageWeights(const SheetView& sheet, const Tile& tile, float* weights);

/// Adds each candidate's loss on the tile to its entry of `sums`.
void scoreTile(const Model& model, const StagedTile& tile, const float* candidates,
               std::span<double> sums);

/// Such as "AVX2".
const char* instructionSet();

} // namespace evofilter
