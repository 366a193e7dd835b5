// The genetic algorithm's selection and crossover.
#pragma once

#include "core/numeric/bulk_random.h"
#include "core/search/ga_options.h"

#include <span>
#include <vector>

namespace evofilter {

/// Picks parents, favouring low losses. Its random numbers are drawn before the losses are known.
class ParentSelector {
public:
    explicit ParentSelector(const GaOptions& options) : options_(options) {}

    void drawNumbers(BulkRandom& random);
    /// Two indices into `losses` for each candidate of the next generation.
    std::span<const int> select(std::span<const double> losses);

private:
    void holdTournaments(std::span<const double> losses);
    void spinWheel(std::vector<double> weights);

    GaOptions options_;
    std::vector<float> draws_;
    /// The entrants of each parent's tournament.
    std::vector<int> rivals_;
    std::vector<int> parents_;
};

/// Fills `shares` with each child's genes' share of the second parent:
/// gene = first + share * (second - first).
void drawCrossover(const GaOptions& options, int genes, BulkRandom& random,
                   std::span<float> shares);

} // namespace evofilter
