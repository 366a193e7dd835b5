// The weights that meet a set of constraints, and the ways of getting about among them.
#pragma once

#include "core/constraints/mask_space.h"
#include "core/numeric/bulk_random.h"

#include <memory>
#include <optional>
#include <stop_token>

namespace evofilter {

/// The surroundings of one mask. All values that come out of it meet the constraints.
class Chart {
public:
    virtual ~Chart() = default;

    [[nodiscard]] virtual int genes() const = 0;
    /// Values for each column of whitened genes. Genes of zero give the mask itself.
    [[nodiscard]] virtual Eigen::MatrixXf decode(const Eigen::MatrixXf& genes) const = 0;
    /// Takes decoded values a random step that genes cannot take. Where it has a choice, it changes
    /// the output by about `reach`.
    virtual void move(Eigen::VectorXd& values, double reach, BulkRandom& random) const = 0;
};

/// Describes a mask by *values*, such as a weight for each group of taps, or a column and a row.
class Region {
public:
    virtual ~Region() = default;

    /// The best values that the problem's Quadratic leads to; none if no mask could be found.
    [[nodiscard]] virtual std::optional<Eigen::VectorXd> fit(const std::stop_token& stop) const = 0;
    /// Values that meet the constraints, and that give these weights if they meet them too.
    [[nodiscard]] virtual std::optional<Eigen::VectorXd>
    locate(const Eigen::VectorXd& weights) const = 0;
    [[nodiscard]] virtual Eigen::VectorXd weightsOf(const Eigen::VectorXd& values) const = 0;
    /// The region must outlive the chart.
    [[nodiscard]] virtual std::unique_ptr<Chart> around(const Eigen::VectorXd& values) const = 0;
};

std::unique_ptr<Region> makeRealRegion(const WeightProblem& problem);
std::unique_ptr<Region> makeLatticeRegion(const WeightProblem& problem);
std::unique_ptr<Region> makeSeparableRegion(const WeightProblem& problem);

inline std::unique_ptr<Region> makeRegion(const WeightProblem& problem) {
    if (problem.constraints.separable)
        return makeSeparableRegion(problem);
    return problem.constraints.divisor > 0 ? makeLatticeRegion(problem) : makeRealRegion(problem);
}

/// In [0, 1).
inline double drawUniform(BulkRandom& random) {
    constexpr int steps = 1 << 30;
    return random.below(steps) / double{steps};
}

} // namespace evofilter
