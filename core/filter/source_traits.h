// What a filter remembers of the sources that it was trained on, to tell an input of another kind.
#pragma once

#include "core/image/row_order.h"

#include <string>
#include <vector>

namespace evofilter {

/// Where an image's samples lie, in sample values.
struct Levels {
    /// All but the lowest and the highest 2% lie between these.
    double low = 0;
    double high = 0;
    /// The highest sample but for a few far beyond, such as hot pixels; and the highest of all.
    double top = 0;
    double highest = 0;

    bool operator==(const Levels&) const = default;
};

struct SourceTraits {
    /// One for each scale among the sources. Empty if not known.
    std::vector<Levels> levels{};
    /// For a filter that tells bands apart: one for each, in nanometres, or none.
    std::vector<double> wavelengths{};
    /// One for each band, or none.
    std::vector<std::string> bandNames{};
    RowOrder rows = RowOrder::TopDown;

    bool operator==(const SourceTraits&) const = default;
};

} // namespace evofilter
