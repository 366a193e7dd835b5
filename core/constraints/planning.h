// What the two kinds of plan share.
#pragma once

#include "core/constraints/bias_rule.h"
#include "core/search/cma_es.h"
#include "core/search/genetic_algorithm.h"

namespace evofilter {

/// The step of one whitened gene at which a candidate's output strays by this mean square.
inline float stepFor(double meanSquare, Eigen::Index genes) {
    return static_cast<float>(std::sqrt(std::max(meanSquare, 1e-30) / static_cast<double>(genes)));
}

inline std::vector<float> toFloats(const Eigen::VectorXd& values) {
    return {values.begin(), values.end()};
}

inline Eigen::VectorXd appended(const Eigen::VectorXd& values, double last) {
    Eigen::VectorXd all(values.size() + 1);
    all << values, last;
    return all;
}

inline bool startsScattered(const SearchRequest& request) {
    return request.from.empty() && request.start != Start::LeastSquares;
}

inline Eigen::VectorXd weightsToContinue(const SearchRequest& request) {
    return Eigen::Map<const Eigen::VectorXd>(request.from.data(), request.model.taps());
}

/// Makes optimisers for whitened genes that start at zero.
struct Launcher {
    explicit Launcher(const SearchRequest& request)
        : kind(request.kind),
          ga(request.ga),
          seed(request.seed),
          scattered(startsScattered(request)),
          flatError(request.error.targetPower -
                    std::pow(request.error.cross[request.model.taps()], 2)) {}

    std::unique_ptr<Search> operator()(int genes, double error, int restarts) const {
        const float wide = stepFor(flatError, genes);
        const float near = std::min(wide, stepFor(error, genes));
        const bool scatter = scattered && restarts == 0;
        const SearchStart start{.genes = std::vector<float>(genes),
                                .smallestStep = scatter ? wide : near / 100,
                                .largestStep = scatter ? wide : near,
                                .stepLimit = wide};
        const std::uint64_t own = seed + (static_cast<std::uint64_t>(restarts) << 32U);
        if (kind == SearchKind::CmaEs)
            return std::make_unique<CmaEs>(ga.population, start, own);
        return std::make_unique<GeneticAlgorithm>(ga, start, own);
    }

    SearchKind kind;
    GaOptions ga;
    std::uint64_t seed;
    bool scattered;
    /// Of the flat image at the target's mean.
    double flatError;
};

/// For linear constraints, where the map from genes to parameters is linear too.
SearchPlan planLinear(const SearchRequest& request, const BiasRule& rule, const MaskSpace& space);

SearchPlan planInRegion(const SearchRequest& request, const BiasRule& rule,
                        const WeightProblem& problem, const std::stop_token& stop);

} // namespace evofilter
