// The arithmetic of breeding. The GPU waits for it in every generation, so it is vector code.
#pragma once

#include <span>

namespace evofilter {

/// The choices that make a generation's children. Each array runs child by child.
struct Brood {
    int genes = 0;
    /// Two for each child.
    std::span<const int> parents{};
    /// One for each child.
    std::span<const float> steps{};
    /// One of each for every gene.
    std::span<const float> shares{};
    std::span<const float> mutations{};
};

/// gene = first + share * (second - first) + step * mutation
void recombine(const Brood& brood, std::span<const float> parentGenes, std::span<float> children);

} // namespace evofilter
