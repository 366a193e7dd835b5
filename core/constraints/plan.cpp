// Chooses the encoding, the optimiser and the start that suit a mask's constraints.
#include "core/constraints/plan.h"

#include "core/constraints/constraint_rules.h"
#include "core/constraints/planning.h"

namespace evofilter {
namespace {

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
