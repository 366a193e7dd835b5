// Chooses the encoding, the optimiser and the start that suit a mask's constraints.
#include "core/search/plan.h"

#include "core/base/error.h"
#include "core/search/bias_rule.h"
#include "core/search/cma_es.h"
#include "core/search/constraint_rules.h"
#include "core/search/genetic_algorithm.h"
#include "core/search/move_search.h"

namespace evofilter {
namespace {

/// The step of one whitened gene at which a candidate's output strays by this mean square.
float stepFor(double meanSquare, Eigen::Index genes) {
    return static_cast<float>(std::sqrt(std::max(meanSquare, 1e-30) / static_cast<double>(genes)));
}

std::vector<float> toFloats(const Eigen::VectorXd& values) {
    return {values.begin(), values.end()};
}

Eigen::VectorXd appended(const Eigen::VectorXd& values, double last) {
    Eigen::VectorXd all(values.size() + 1);
    all << values, last;
    return all;
}

bool startsScattered(const SearchRequest& request) {
    return request.from.empty() && request.start != Start::LeastSquares;
}

Eigen::VectorXd weightsToContinue(const SearchRequest& request) {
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

WeightProblem problemOf(const SearchRequest& request, const BiasRule& rule) {
    WeightProblem problem{.size = request.model.size,
                          .inputs = request.model.inputs,
                          .error = rule.errorOfWeights(request.error),
                          .sparsity = request.sparsity,
                          .constraints = request.constraints};
    Constraints& constraints = problem.constraints;
    if (constraints.taps >= request.model.taps())
        constraints.taps = 0;
    if (const double divisor = constraints.divisor; divisor > 0) {
        problem.error.gram /= divisor * divisor;
        problem.error.cross /= divisor;
        problem.sparsity /= divisor;
        if (constraints.sum)
            constraints.sum = std::round(*constraints.sum * divisor);
        std::tie(problem.lowest, problem.highest) = wholeRange(constraints);
    }
    return problem;
}

/// Where the constraints are linear, so is the map from genes to parameters.
SearchPlan planLinear(const SearchRequest& request, const BiasRule& rule, const MaskSpace& space) {
    const LinearFit fit = space.fitOn(space.allGroups());
    const auto parametersOf = [&](const Eigen::VectorXd& values, double level) {
        const Eigen::VectorXd weights = space.weightsOf(values);
        return appended(weights, rule.biasFor(weights, level));
    };
    const Eigen::VectorXd best = parametersOf(fit.best, rule.bestLevel());

    Eigen::VectorXd values = fit.best;
    double level = rule.bestLevel();
    if (startsScattered(request)) {
        values.setConstant(request.constraints.sum.value_or(0) / request.model.taps());
    } else if (!request.from.empty()) {
        values = space.valuesOf(weightsToContinue(request));
        level = rule.levelOf(weightsToContinue(request), request.from.back());
        if (const auto sum = request.constraints.sum)
            values.array() += (*sum - space.sizes.dot(values)) / request.model.taps();
    }
    const Eigen::VectorXd origin = parametersOf(values, level);
    SearchPlan plan{.start = toFloats(origin), .baseline = toFloats(best)};

    // The first gene is the level, or for the classic search the bias itself.
    const bool classic = request.kind == SearchKind::Classic;
    const Eigen::MatrixXd raw =
        classic ? space.subspace(space.allGroups()).directions.toDense() : Eigen::MatrixXd();
    const Eigen::MatrixXd& own = classic ? raw : fit.axes;
    const int taps = request.model.taps();
    const int genes = static_cast<int>(own.cols()) + 1;
    Eigen::MatrixXd axes = Eigen::MatrixXd::Zero(taps + 1, genes);
    axes.topRightCorner(taps, own.cols()) = own(space.groupOf, Eigen::all);
    if (!request.constraints.noBias) {
        if (!classic)
            axes.row(taps) = -rule.means().transpose() * axes.topRows(taps);
        axes(taps, 0) = 1;
    }
    plan.encoding = std::make_unique<LinearEncoding>(origin, axes);

    if (classic) {
        Eigen::VectorXd toBaseline(genes);
        toBaseline << best[taps] - origin[taps], (fit.best - values).tail(own.cols());
        plan.baselineGenes = toFloats(toBaseline);
        const float scatter = stepFor(1, genes);
        const SearchStart start{std::vector<float>(genes), scatter, scatter, scatter};
        plan.search =
            std::make_unique<GeneticAlgorithm>(request.ga, start, request.seed, scatter / 50);
        return plan;
    }
    const Launcher launch(request);
    plan.baselineGenes = toFloats(axes.transpose() * (request.error.gram * (best - origin)));
    plan.baselineStep = stepFor(std::min(launch.flatError, request.error.error(best)), genes) / 10;
    plan.search = launch(genes, request.error.error(origin), 0);
    return plan;
}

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

SearchPlan planInRegion(const SearchRequest& request, const BiasRule& rule,
                        const WeightProblem& problem, const std::stop_token& stop) {
    const std::shared_ptr<const Region> region = makeRegion(problem);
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

} // namespace

SearchPlan planSearch(const SearchRequest& request, const std::stop_token& stop) {
    const BiasRule rule(request);
    const WeightProblem problem = problemOf(request, rule);
    // The classic search knows of sparsity only through its loss.
    if (isLinear(problem.constraints) &&
        (request.sparsity == 0 || request.kind == SearchKind::Classic))
        return planLinear(request, rule, MaskSpace(problem));
    return planInRegion(request, rule, problem, stop);
}

} // namespace evofilter
