// Plans a search whose genes span the masks that meet linear constraints.
#include "core/constraints/planning.h"

namespace evofilter {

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

} // namespace evofilter
