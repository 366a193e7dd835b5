// What either engine works out once before it slides a texture's window.
#pragma once

#include "core/channels/recipe.h"
#include "core/channels/texture_formulas.h"

namespace evofilter::glcm {

inline constexpr int mostDirections = 4;
inline constexpr int mostFeatures = names(TextureFeature{}).size();

/// Plain data, so that a kernel can take it.
struct Plan {
    int window = 0;
    int levels = 0;
    Needs needs{};
    int directions = 0;
    PairBox boxes[mostDirections]{};
    /// Where each direction's table begins in the result of tallySteps.
    int firstSteps[mostDirections]{};
    int maps = 0;
    TextureFeature features[mostFeatures]{};
    /// What a feature's sum over the directions is multiplied by.
    float gains[mostFeatures]{};
};

/// Throws a UsageError that names the option which is out of range.
void validate(const TextureOptions& options);

/// Likewise.
Plan planOf(const Texture& texture);

/// For each direction and each value of a bin's counter, what reaching it adds to the tally.
std::vector<Tally> tallySteps(const Plan& plan);

} // namespace evofilter::glcm
