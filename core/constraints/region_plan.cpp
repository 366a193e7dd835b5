// Plans a search among masks that are bounded, sparse, separable or integer.
#include "core/base/error.h"
#include "core/constraints/move_search.h"
#include "core/constraints/planning.h"

namespace evofilter {
namespace {

/// Its genes are a region's values, then the level.
class RegionEncoding final : public Encoding {
public:
    RegionEncoding(std::shared_ptr<const Region> region, BiasRule rule, int divisor,
                   Eigen::Index genes)
        : region_(std::move(region)),
          rule_(std::move(rule)),
          unit_(1.0 / std::max(divisor, 1)),
          genes_(genes) {}

    [[nodiscard]] Eigen::VectorXd parametersOf(const Eigen::VectorXd& genes) const {
        const Eigen::VectorXd weights = unit_ * region_->weightsOf(genes.head(genes_ - 1));
        return appended(weights, rule_.biasFor(weights, genes[genes_ - 1]));
    }

    void decode(std::span<const float> genes, std::span<float> candidates) const override {
        const Eigen::Index count = std::ssize(genes) / genes_;
        const Eigen::Map<const Eigen::MatrixXf> in(genes.data(), genes_, count);
        Eigen::Map<Eigen::MatrixXf> out(candidates.data(), std::ssize(candidates) / count, count);
        for (Eigen::Index c = 0; c < count; ++c)
            out.col(c) = parametersOf(in.col(c).cast<double>()).cast<float>();
    }

private:
    std::shared_ptr<const Region> region_;
    BiasRule rule_;
    double unit_;
    Eigen::Index genes_;
};

/// The values of these weights, if they meet the constraints.
std::optional<Eigen::VectorXd> valuesMatching(const Region& region,
                                              const Eigen::VectorXd& weights) {
    auto values = region.locate(weights);
    if (values && (region.weightsOf(*values) - weights).norm() > 1e-6 * weights.norm())
        values.reset();
    return values;
}

/// The values whose output is closest to that of these weights.
std::optional<Eigen::VectorXd> valuesImitating(WeightProblem problem,
                                               const Eigen::VectorXd& weights,
                                               const std::stop_token& stop) {
    problem.error.cross = problem.error.gram * weights;
    problem.error.targetPower = weights.dot(problem.error.cross);
    problem.sparsity = 0;
    return makeRegion(problem)->fit(stop);
}

/// The genes to start from, unless they are the baseline's.
std::optional<Eigen::VectorXd> otherStart(const SearchRequest& request, const BiasRule& rule,
                                          const WeightProblem& problem, const Region& region,
                                          const std::stop_token& stop) {
    if (request.from.empty() && !startsScattered(request))
        return std::nullopt;
    // A random start is about a box, since all-zero weights leave a chart nothing to vary.
    const int taps = request.model.taps();
    const Eigen::VectorXd weights =
        request.from.empty()
            ? Eigen::VectorXd::Constant(taps, request.constraints.sum.value_or(0.5) / taps)
            : weightsToContinue(request);
    const Eigen::VectorXd scaled = weights * std::max(request.constraints.divisor, 1);
    double level =
        request.from.empty() ? rule.bestLevel() : rule.levelOf(weights, request.from.back());
    auto values = valuesMatching(region, scaled);
    if (values) // an integer filter's own bias leaves out what its rounding adds
        level += roundingOffset(request);
    else
        values = valuesImitating(problem, scaled, stop);
    return values ? std::optional(appended(*values, level)) : std::nullopt;
}

} // namespace

SearchPlan planInRegion(const SearchRequest& request, const BiasRule& rule,
                        const WeightProblem& problem, const std::stop_token& stop) {
    const std::shared_ptr<const Region> region = makeRegion(problem);
    throwIfStopped(stop);
    const auto fitted = region->fit(stop);
    if (!fitted)
        throw UsageError("No {} x {} mask was found that has the sum {} and meets the other "
                         "constraints. Allow more bits or taps, or choose a larger size.",
                         problem.size.width, problem.size.height,
                         request.constraints.sum.value_or(0));
    const Eigen::VectorXd baseline = appended(*fitted, rule.bestLevel());
    const Eigen::VectorXd start =
        otherStart(request, rule, problem, *region, stop).value_or(baseline);
    throwIfStopped(stop);

    const RegionEncoding encoding(region, rule, request.constraints.divisor, baseline.size());
    const int population = request.ga.population;
    const int share = request.constraints.divisor > 0 ? population / 2 : population / 4;
    const int moves = std::clamp(population - std::max(request.ga.elites + 1, 4), 0, share);
    Launcher launch(request);
    launch.ga.population -= moves;
    launch.scattered = false; // only wide steps would all end on the bounds, and show no way down
    MoveSearch::Options options{
        .population = population,
        .moves = moves,
        .seed = launch.seed,
        .errorOf =
            [encoding, error = request.error](const Eigen::VectorXd& genes) {
                return error.error(encoding.parametersOf(genes));
            },
        .launch = launch};
    return {.encoding = std::make_unique<RegionEncoding>(encoding),
            .search = std::make_unique<MoveSearch>(region, start, std::move(options)),
            .start = toFloats(encoding.parametersOf(start)),
            .baseline = toFloats(encoding.parametersOf(baseline)),
            .baselineGenes = toFloats(baseline)};
}

} // namespace evofilter
