// Turns a candidate, which meets its constraints to FP32's precision, into masks that meet them.
#include "core/constraints/bias_rule.h"
#include "core/constraints/factors.h"
#include "core/filter/integer_mask.h"

namespace evofilter {
namespace {

Eigen::VectorXd exactWeights(Eigen::VectorXd weights, const SearchRequest& request) {
    const Constraints& constraints = request.constraints;
    if (constraints.divisor > 0)
        return (weights * constraints.divisor).array().round() / constraints.divisor;
    if (!constraints.separable) {
        if (constraints.sum)
            setSum(weights, *constraints.sum);
        return weights;
    }
    Factors factors = factorsOf(weights, request.model.size.width);
    if (const auto sum = constraints.sum) {
        const int side = balancedFactor(factors);
        setSum(factors[side], *sum == 0 ? 0 : *sum / factors[1 - side].sum());
    }
    return productOf(factors);
}

double exactBias(double bias, const SearchRequest& request) {
    if (request.constraints.noBias)
        return 0;
    if (request.constraints.divisor == 0)
        return bias * request.targetScale;
    return realBias(wholeBias(bias, request), request.constraints.divisor,
                    request.targetScale / request.sourceScale);
}

} // namespace

std::vector<Mask> masksOf(std::span<const float> candidate, const SearchRequest& request) {
    const MaskSize size = request.model.size;
    const Eigen::Map<const Eigen::VectorXf> raw(candidate.data(), request.model.taps());
    // Adding zero turns -0 into 0.
    const Eigen::VectorXd weights = exactWeights(raw.cast<double>(), request).array() + 0.0;
    std::vector<Mask> masks;
    for (auto first = weights.begin(); first != weights.end(); first += size.taps())
        masks.push_back({.size = size, .weights = {first, first + size.taps()}});
    masks.front().bias = exactBias(candidate.back(), request);
    return masks;
}

} // namespace evofilter
