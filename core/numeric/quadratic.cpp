// The mean squared error of a linear model, as a function of its parameters.
#include "core/numeric/quadratic.h"

#include <Eigen/Cholesky>
#include <tbb/parallel_for.h>

#include <vector>

namespace evofilter {
namespace {

/// The inverse is triangular too, so each block of its columns needs only a corner of the factor.
Eigen::MatrixXd inverseOfUpperFactor(const Eigen::MatrixXd& lower) {
    constexpr Eigen::Index width = 64;
    const Eigen::Index count = lower.rows();
    Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(count, count);
    tbb::parallel_for(Eigen::Index{0}, count, width, [&](Eigen::Index first) {
        const Eigen::Index end = std::min(first + width, count);
        lower.topLeftCorner(end, end).transpose().triangularView<Eigen::Upper>().solveInPlace(
            inverse.block(0, first, end, end - first));
    });
    return inverse;
}

} // namespace

double Quadratic::error(const Eigen::VectorXd& parameters) const {
    return std::max(0.0, parameters.dot(gram * parameters - 2 * cross) + targetPower);
}

LinearFit fitLeastSquares(const Quadratic& quadratic, const Subspace& subspace) {
    const auto& directions = subspace.directions;
    Eigen::MatrixXd gram = directions.transpose() * (quadratic.gram * directions);
    // A unit diagonal makes the thresholds below independent of the images' scale.
    const Eigen::VectorXd units = gram.diagonal().cwiseMax(1e-200).cwiseSqrt().cwiseInverse();
    gram = units.asDiagonal() * gram * units.asDiagonal();

    // Just enough is added to the diagonal to outweigh the rounding errors in a singular matrix.
    Eigen::LLT<Eigen::MatrixXd> cholesky;
    const Eigen::Index count = gram.rows();
    double jitter = 1e-15;
    while (jitter < 1) {
        jitter *= 100;
        cholesky.compute(gram + jitter * Eigen::MatrixXd::Identity(count, count));
        if (cholesky.info() == Eigen::Success)
            break;
    }

    // A squared pivot is the power that a direction has beyond what earlier ones explain.
    std::vector<Eigen::Index> independent;
    for (Eigen::Index i = 0; i < count; ++i)
        if (const double pivot = cholesky.matrixLLT()(i, i); pivot * pivot > 30 * jitter)
            independent.push_back(i);
    const Eigen::MatrixXd inverse = inverseOfUpperFactor(cholesky.matrixLLT());

    LinearFit fit;
    fit.axes = directions * (units.asDiagonal() * inverse(Eigen::all, independent)).eval();
    const Eigen::VectorXd slope = quadratic.cross - quadratic.gram * subspace.origin;
    fit.best = subspace.origin + fit.axes * (fit.axes.transpose() * slope);
    return fit;
}

} // namespace evofilter
