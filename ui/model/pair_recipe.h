// All that is needed to load a pair again, as a plain value.
#pragma once

#include "core/pairs/pixel_regions.h"
#include "core/pairs/strokes.h"

#include <QString>

namespace evofilter::ui {

/// Has a path, an example or pixels; or nothing, for an image that is missing.
struct ImageRecipe {
    QString path{};
    /// The name of the built-in example whose source or target this is.
    QString example{};
    /// An image that exists nowhere else, such as a pasted one.
    Image pixels{};
};

struct PairRecipe {
    ImageRecipe source{};
    ImageRecipe target{};
    /// The weight image's path, if there is one.
    QString weights{};
    std::vector<PixelRegion> regions{};
    /// Set if the pair is aligned.
    std::optional<Alignment> alignment{};
    std::vector<Stroke> strokes{};
    /// Whether its stacks count as their first pages alone.
    bool firstPagesOnly = false;
};

} // namespace evofilter::ui
