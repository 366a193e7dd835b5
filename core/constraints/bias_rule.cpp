// Takes the bias out of the choice of a mask's weights, and puts it back.
#include "core/constraints/bias_rule.h"

#include "core/filter/integer_mask.h"

namespace evofilter {

BiasRule::BiasRule(const SearchRequest& request)
    : fixed_(request.constraints.noBias),
      spacing_(biasSpacing(request)),
      offset_(roundingOffset(request)),
      means_(request.error.gram.col(request.model.taps()).head(request.model.taps())),
      bestLevel_(request.error.cross[request.model.taps()]) {}

Quadratic BiasRule::errorOfWeights(const Quadratic& error) const {
    const Eigen::Index taps = means_.size();
    const double bias = fixed_ ? offset_ : bestLevel_;
    Quadratic rest{.gram = error.gram.topLeftCorner(taps, taps),
                   .cross = error.cross.head(taps) - bias * means_,
                   .targetPower = error.targetPower + bias * (bias - 2 * bestLevel_)};
    if (fixed_)
        return rest;
    rest.gram.noalias() -= means_ * means_.transpose();
    // Of an input that never varies, only rounding errors are left.
    for (Eigen::Index tap = 0; tap < taps; ++tap) {
        if (rest.gram(tap, tap) <= 3e-12 * error.gram(tap, tap)) {
            rest.gram.row(tap).setZero();
            rest.gram.col(tap).setZero();
            rest.cross[tap] = 0;
        }
    }
    return rest;
}

double BiasRule::levelOf(const Eigen::VectorXd& weights, double bias) const {
    return means_.dot(weights) + bias;
}

double BiasRule::biasFor(const Eigen::VectorXd& weights, double level) const {
    if (fixed_)
        return offset_;
    const double bias = level - means_.dot(weights);
    return spacing_ > 0 ? offset_ + spacing_ * std::round((bias - offset_) / spacing_) : bias;
}

double biasSpacing(const SearchRequest& request) {
    const int divisor = request.constraints.divisor;
    return divisor > 0 ? 1 / (divisor * request.sourceScale) : 0;
}

double roundingOffset(const SearchRequest& request) {
    if (!request.model.clips()) // a float output is not rounded
        return 0;
    return meanRoundingShift(request.constraints.divisor, request.rounding) * biasSpacing(request);
}

double wholeBias(double bias, const SearchRequest& request) {
    return std::round((bias - roundingOffset(request)) / biasSpacing(request));
}

} // namespace evofilter
