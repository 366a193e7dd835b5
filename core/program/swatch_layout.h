// A swatch is a small piece of an image with all that programs read there, computed once.
#pragma once

#include "core/program/program.h"

namespace evofilter {

/// Where a swatch keeps its floats. Every engine reads the same layout.
struct SwatchLayout {
    static constexpr int width = 64;
    /// Interpreters take this many rows at a time. A swatch has a multiple of them.
    static constexpr int bandRows = 8;
    /// The room on either side of an input's row, which keeps rows aligned for any vector.
    static constexpr int margin = 8;
    static constexpr int pitch = width + 2 * margin;

    SwatchLayout() = default;
    SwatchLayout(const Reaches& inputReaches, int rowCount)
        : reaches(inputReaches), rows(rowCount), size(2 * pixels() + margin) {
        for (int input = 0; input < inputCount; ++input) {
            if (const int reach = reaches[input]; reach >= 0) {
                origins[input] = size + reach * pitch + margin;
                size += (rows + 2 * reach) * pitch;
            }
        }
        size += margin;
    }

    /// A swatch begins with this many targets and then as many weights, in rows of `width`.
    [[nodiscard]] constexpr int pixels() const { return width * rows; }
    /// How much further on a pixel's inputs lie than the first pixel's.
    static constexpr int inputPlace(int pixel) { return pixel / width * pitch + pixel % width; }
    /// Where the value lies that an input node reads for the first pixel.
    [[nodiscard]] int placeOf(const Node& node) const {
        return origins[node.input] + node.dy * pitch + node.dx;
    }

    Reaches reaches{};
    std::array<int, inputCount> origins{};
    int rows = bandRows;
    /// Of a whole swatch: a multiple of 16.
    int size = 0;
};

} // namespace evofilter
