// The masks of one symmetry, as a value for each group of taps that share a weight.
#pragma once

#include "core/constraints/constraints.h"
#include "core/filter/filter.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

/// The choice of weights, with the bias out of the way. Integer weights are whole numbers here:
/// the error, the sparsity and the sum are scaled to match.
struct WeightProblem {
    MaskSize size{};
    int inputs = 1;
    Quadratic error{};
    double sparsity = 0;
    Constraints constraints{};
    /// The range of integer weights.
    double lowest = 0;
    double highest = 0;
    /// Scales the time that is spent on annealing them.
    double effort = 1;
};

/// Groups run from the centre outwards, so that where the images leave a choice, a fit is compact.
struct MaskSpace {
    explicit MaskSpace(const WeightProblem& problem);

    [[nodiscard]] int groups() const { return static_cast<int>(sizes.size()); }
    /// Whether a weight of zero is special, so that a search must choose which taps to use.
    [[nodiscard]] bool sparse() const {
        return constraints.nonNegative || constraints.taps > 0 || sparsity > 0;
    }
    [[nodiscard]] int tapsUsed(const Eigen::VectorXd& values) const;
    [[nodiscard]] bool allows(int taps) const {
        return constraints.taps == 0 || taps <= constraints.taps;
    }
    /// The error with the penalty for sparsity.
    [[nodiscard]] double cost(const Eigen::VectorXd& values) const;

    [[nodiscard]] Eigen::VectorXd weightsOf(const Eigen::VectorXd& values) const;
    /// The mean weight of each group.
    [[nodiscard]] Eigen::VectorXd valuesOf(const Eigen::VectorXd& weights) const;

    [[nodiscard]] std::vector<int> allGroups() const;
    /// Those that can vary smoothly from these values: in a sparse space, the ones in use.
    [[nodiscard]] std::vector<int> freeGroups(const Eigen::VectorXd& values) const;
    /// The values of the `free` groups that have the fixed sum, if there is one.
    [[nodiscard]] Subspace subspace(const std::vector<int>& free) const;
    /// Least squares in that subspace. It has a row for each of `free`.
    [[nodiscard]] LinearFit fitOn(const std::vector<int>& free) const;

    Constraints constraints;
    double sparsity;
    /// For each tap.
    std::vector<int> groupOf;
    /// The number of taps in each group. The first is the centre alone.
    Eigen::VectorXd sizes;
    /// As a function of the values.
    Quadratic error;
};

/// Each weight gives in proportion to its magnitude, which keeps zeros and symmetry. False if they
/// are all zero and the sum is not.
bool setSum(Eigen::VectorXd& weights, double sum);

} // namespace evofilter
