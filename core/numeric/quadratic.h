// The mean squared error of a linear model, as a function of its parameters.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <vector>

namespace evofilter {

/// error(p) = p' gram p - 2 cross' p + targetPower. Its cost does not depend on the image's size.
struct Quadratic {
    /// The mean of x x' over all samples x.
    Eigen::MatrixXd gram{};
    /// The mean of x t, where t is the sample's target.
    Eigen::VectorXd cross{};
    /// The mean of t t.
    double targetPower = 0;

    [[nodiscard]] double error(const Eigen::VectorXd& parameters) const;
};

/// The parameters origin + directions * z, for any z.
struct Subspace {
    Eigen::VectorXd origin{};
    /// Where the samples cannot tell two directions apart, the earlier one is used.
    Eigen::SparseMatrix<double> directions{};
};

/// The least-squares solution, and the shape of the error around it.
struct LinearFit {
    Eigen::VectorXd best{};
    /// Whitened directions, one to a column: a unit step along any of them changes the output by a
    /// root mean square of 1, and those changes are uncorrelated. Directions that change nothing,
    /// as on a flat image, are left out.
    Eigen::MatrixXd axes{};
};

LinearFit fitLeastSquares(const Quadratic& quadratic, const Subspace& subspace);

/// For each length, the least-squares solution that uses only that many of the first parameters.
/// Several times quicker than fitLeastSquares, for any number of lengths.
std::vector<Eigen::VectorXd> fitPrefixes(const Quadratic& quadratic,
                                         const std::vector<int>& lengths);

} // namespace evofilter
