// What every scoring kernel is given, and what it leaves behind.
#pragma once

#include "core/fitness/problem.h"

namespace evofilter::cuda {

/// Tiles of a training set. The pointers are into GPU memory.
struct DeviceTiles {
    Model model{};
    const SheetView* sheets = nullptr;
    const Tile* tiles = nullptr;
    int count = 0;
};

/// A matrix in GPU memory with a column for each candidate. Every entry is written by one thread
/// and the rows are then added in order, so a result never depends on scheduling.
struct PartialSums {
    float* values = nullptr;
    int rows = 0;
    int candidates = 0;

    [[nodiscard]] EVOFILTER_PORTABLE float& at(unsigned row, unsigned candidate) const {
        return values[std::size_t{row} * candidates + candidate];
    }
};

} // namespace evofilter::cuda
