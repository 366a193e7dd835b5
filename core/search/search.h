// An optimiser that proposes genes and is told their losses. It never sees a pixel.
#pragma once

#include <span>
#include <vector>

namespace evofilter {

/// Where a search begins, and how far it may stride. Steps are deviations of one gene.
struct SearchStart {
    /// The first generation is scattered around these genes, which are its first candidate.
    std::vector<float> genes{};
    /// The first candidates' steps are spread between these, evenly in their logarithms.
    float smallestStep = 1;
    float largestStep = 1;
    /// No step ever grows beyond this. Far out, clamping makes the loss a plateau.
    float stepLimit = 1;
};

class Search {
public:
    virtual ~Search() = default;

    [[nodiscard]] virtual int population() const = 0;
    /// The current generation's genes, one candidate after another. The first is a good one.
    [[nodiscard]] virtual std::span<const float> ask() const = 0;
    /// Does the part of tell() that needs no losses, if it has not been done. Changes no result.
    virtual void prepare() {}
    /// Takes the current generation's losses and makes the next.
    virtual void tell(std::span<const double> losses) = 0;
    /// Puts a candidate from elsewhere first in the current generation.
    virtual void adopt(std::span<const float> genes, float step) = 0;
};

} // namespace evofilter
