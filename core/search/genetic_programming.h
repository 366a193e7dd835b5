// Evolves programs. Like every search, it proposes candidates and is told their losses.
#pragma once

#include "core/program/front.h"
#include "core/program/scaling.h"
#include "core/search/ga_options.h"
#include "core/search/tree_grower.h"

namespace evofilter {

/// The population lives on islands, which keeps different ideas alive. On each, the best of
/// every size survives and breeds, so small programs are not crowded out by their large
/// descendants.
class GeneticProgramming {
public:
    /// Of the options, it takes the population, the tournament size and the crossover rate.
    /// See pricedLoss for `roundingLoss`. The first generation begins with the planted programs.
    GeneticProgramming(TreeGrower grower, const GaOptions& options, int seed, double roundingLoss,
                       std::span<const Program> planted);

    [[nodiscard]] std::span<const Program> ask() const { return programs_; }
    /// Each loss is that of a program with its scaling. Programs of `front` may become parents.
    void tell(std::span<const double> losses, std::span<const Scaling> scalings,
              const Front& front);

private:
    struct Parent {
        Program program;
        Scaling scaling;
    };
    struct Island {
        int first = 0;
        int count = 0;
        /// Best first.
        std::vector<Parent> parents{};
    };

    void chooseParents(Island& island, std::span<const double> losses,
                       std::span<const Scaling> scalings) const;
    [[nodiscard]] Program drawParent(const Island& island, const Front& front,
                                     SplitMix& random) const;
    [[nodiscard]] Program breed(const Island& island, const Front& front, SplitMix& random) const;
    [[nodiscard]] Program ramped(int index, SplitMix& random) const;
    /// Simplified and without scaling. Empty if it exceeds the limits.
    [[nodiscard]] Program admitted(Tree tree) const;

    TreeGrower grower_;
    GaOptions options_;
    double roundingLoss_;
    SplitMix seeds_;
    std::vector<Island> islands_;
    std::vector<Program> programs_;
    int generation_ = 0;
};

} // namespace evofilter
