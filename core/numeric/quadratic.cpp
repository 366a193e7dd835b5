// The mean squared error of a linear model, as a function of its parameters.
#include "core/numeric/quadratic.h"

#include <Eigen/Cholesky>
#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

/// The Cholesky factor of a Gram matrix that may be singular.
struct Factor {
    /// Scales the matrix to a unit diagonal, which makes thresholds independent of the images.
    Eigen::VectorXd units;
    /// Just enough is added to that diagonal to outweigh the rounding errors.
    double jitter = 1e-15;
    Eigen::LLT<Eigen::MatrixXd> cholesky;

    explicit Factor(const Eigen::MatrixXd& gram)
        : units(gram.diagonal().cwiseMax(1e-200).cwiseSqrt().cwiseInverse()) {
        Eigen::MatrixXd scaled = units.asDiagonal() * gram * units.asDiagonal();
        while (jitter < 1) {
            jitter *= 100;
            scaled.diagonal().array() += jitter;
            if (cholesky.compute(scaled).info() == Eigen::Success)
                break;
        }
    }
};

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

std::vector<Eigen::VectorXd> fitPrefixes(const Quadratic& quadratic,
                                         const std::vector<int>& lengths) {
    const Factor factor(quadratic.gram);
    const Eigen::VectorXd whitened =
        factor.cholesky.matrixL().solve(factor.units.cwiseProduct(quadratic.cross));
    std::vector<Eigen::VectorXd> fits;
    for (const int length : lengths) {
        Eigen::VectorXd prefix = whitened;
        prefix.tail(prefix.size() - length).setZero();
        fits.emplace_back(factor.units.cwiseProduct(factor.cholesky.matrixU().solve(prefix)));
    }
    return fits;
}

LinearFit fitLeastSquares(const Quadratic& quadratic, const Subspace& subspace) {
    const auto& directions = subspace.directions;
    const auto [units, jitter, cholesky] =
        Factor(directions.transpose() * (quadratic.gram * directions));

    // A squared pivot is the power that a direction has beyond what earlier ones explain.
    std::vector<Eigen::Index> independent;
    for (Eigen::Index i = 0; i < units.size(); ++i)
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
