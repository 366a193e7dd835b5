// Chooses the encoding, the optimiser and the start that suit a mask's constraints.
#pragma once

#include "core/constraints/constraints.h"
#include "core/fitness/problem.h"
#include "core/search/encoding.h"
#include "core/search/ga_options.h"
#include "core/search/search.h"
#include "core/search/search_options.h"

#include <memory>
#include <stop_token>

namespace evofilter {

/// Parameters are in a mask's units, as a Scorer takes them.
struct SearchRequest {
    Model model{};
    /// The squared error together with the quadratic penalties.
    Quadratic error{};
    /// This times the sum of the weights' magnitudes is added to that error.
    double sparsity = 0;

    Constraints constraints{};
    /// For integer masks: how they round, and the images' sample values for a mask's 1.
    Rounding rounding = Rounding::Nearest;
    double sourceScale = 1;
    double targetScale = 1;

    SearchKind kind = SearchKind::Ga;
    GaOptions ga{};
    int seed = 1;
    Start start = Start::LeastSquares;
    /// Parameters to continue from, which override `start`. They need not meet the constraints.
    std::vector<double> from{};
};

struct SearchPlan {
    std::unique_ptr<Encoding> encoding{};
    std::unique_ptr<Search> search{};
    /// Both meet the constraints. The baseline is the best that the Quadratic alone leads to.
    std::vector<float> start{};
    std::vector<float> baseline{};
    /// What Search::adopt needs to take the baseline in.
    std::vector<float> baselineGenes{};
    float baselineStep = 0;
};

/// Throws a UsageError if it finds no mask that meets the constraints.
SearchPlan planSearch(const SearchRequest& request, const std::stop_token& stop);

/// A candidate as masks, one for each input plane, that meet the constraints exactly and not only
/// to FP32's precision. The first one carries the bias.
std::vector<Mask> masksOf(std::span<const float> candidate, const SearchRequest& request);

} // namespace evofilter
