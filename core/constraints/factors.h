// A separable mask as a column times a row. Several inputs have a column each, and share the row.
#pragma once

#include <Eigen/Core>

#include <array>

namespace evofilter {

/// The column, then the row.
using Factors = std::array<Eigen::VectorXd, 2>;

inline double largestOf(const Eigen::VectorXd& values) {
    return values.lpNorm<Eigen::Infinity>();
}

inline Eigen::VectorXd productOf(const Factors& factors) {
    return (factors[1] * factors[0].transpose()).reshaped();
}

/// The factors through the largest weight, of which the row has 1. They are exact if the weights
/// are separable.
inline Factors factorsOf(const Eigen::VectorXd& weights, int width) {
    Eigen::Index largest = 0;
    if (weights.cwiseAbs().maxCoeff(&largest) == 0)
        return {Eigen::VectorXd::Zero(weights.size() / width), Eigen::VectorXd::Ones(width)};
    const Eigen::Index x = largest % width;
    return {weights(Eigen::seqN(x, weights.size() / width, width)),
            weights.segment(largest - x, width) / weights[largest]};
}

/// A product sums to zero because one factor does: this one.
inline int balancedFactor(const Factors& factors) {
    const auto imbalance = [](const Eigen::VectorXd& factor) {
        return factor.isZero(0) ? 0 : std::abs(factor.sum()) / factor.lpNorm<1>();
    };
    return imbalance(factors[0]) <= imbalance(factors[1]) ? 0 : 1;
}

} // namespace evofilter
