// The genetic algorithm's selection and crossover.
#pragma once

#include "core/numeric/random.h"
#include "core/search/ga_options.h"

#include <span>
#include <vector>

namespace evofilter {

/// Fills `parents` with indices into `losses`, favouring the low ones.
void selectParents(const GaOptions& options, std::span<const double> losses, Random& random,
                   std::span<int> parents);

/// Fills `shares` with each child's genes' share of the second parent:
/// gene = first + share * (second - first).
void drawCrossover(const GaOptions& options, int genes, Random& random, std::span<float> shares);

} // namespace evofilter
