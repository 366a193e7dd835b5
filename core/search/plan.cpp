// Chooses the encoding, the optimiser and the start that suit a mask's constraints.
#include "core/search/plan.h"

#include "core/search/genetic_algorithm.h"
#include "core/search/mask_space.h"

namespace evofilter {
namespace {

/// No weights, and the target's mean as the bias.
Eigen::VectorXd flatMask(const Quadratic& error) {
    Eigen::VectorXd parameters = Eigen::VectorXd::Zero(error.cross.size());
    parameters.tail(1) = error.cross.tail(1);
    return parameters;
}

/// The step of one whitened gene at which a candidate's output strays by this mean square.
float stepFor(double meanSquare, Eigen::Index genes) {
    return static_cast<float>(std::sqrt(std::max(meanSquare, 1e-30) / static_cast<double>(genes)));
}

std::vector<float> toFloats(const Eigen::VectorXd& values) {
    return {values.begin(), values.end()};
}

} // namespace

SearchPlan planSearch(const SearchRequest& request, const std::stop_token& /*stop*/) {
    const Quadratic& error = request.error;
    const LinearFit fit = fitLeastSquares(error, maskSpace(request.model));
    const bool scattered = request.from.empty() && request.start != Start::LeastSquares;
    Eigen::VectorXd origin = scattered ? flatMask(error) : fit.best;
    std::ranges::copy(request.from, origin.begin());
    SearchPlan plan{.start = toFloats(origin), .baseline = toFloats(fit.best)};

    if (request.kind == SearchKind::Classic) {
        const Eigen::Index genes = origin.size();
        plan.encoding =
            std::make_unique<LinearEncoding>(origin, Eigen::MatrixXd::Identity(genes, genes));
        plan.baselineGenes = toFloats(fit.best - origin);
        const float scatter = stepFor(1, genes);
        const SearchStart start{std::vector<float>(genes), scatter, scatter, scatter};
        plan.search =
            std::make_unique<GeneticAlgorithm>(request.ga, start, request.seed, scatter / 50);
        return plan;
    }

    const Eigen::Index genes = fit.axes.cols();
    plan.encoding = std::make_unique<LinearEncoding>(origin, fit.axes);
    plan.baselineGenes = toFloats(fit.axes.transpose() * (error.gram * (fit.best - origin)));
    const float wide = stepFor(error.error(flatMask(error)), genes);
    const float near = std::min(wide, stepFor(error.error(origin), genes));
    plan.baselineStep = std::min(wide, stepFor(error.error(fit.best), genes)) / 10;
    const SearchStart start{.genes = std::vector<float>(genes),
                            .smallestStep = scattered ? wide : near / 100,
                            .largestStep = near,
                            .stepLimit = wide};
    plan.search = std::make_unique<GeneticAlgorithm>(request.ga, start, request.seed);
    return plan;
}

std::vector<Mask> masksOf(std::span<const float> candidate, const SearchRequest& request) {
    const MaskSize size = request.model.size;
    std::vector<Mask> masks;
    for (int input = 0; input < request.model.inputs; ++input) {
        const auto weights = candidate.subspan(input * size.taps(), size.taps());
        masks.push_back({.size = size, .weights = {weights.begin(), weights.end()}});
    }
    masks.front().bias = candidate.back() * request.targetScale;
    return masks;
}

} // namespace evofilter
