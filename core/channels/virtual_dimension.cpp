// How many distinct signals a cube holds, and the principal components that span them.
#include "core/channels/virtual_dimension.h"

#include <Eigen/Eigenvalues>
#include <fmt/core.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <numbers>

namespace evofilter {
namespace {

using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

/// The value that a standard normal variable exceeds with this chance.
double upperQuantile(double chance) {
    double low = 0;
    double high = 40;
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        (std::erfc(middle / std::numbers::sqrt2) / 2 > chance ? low : high) = middle;
    }
    return low;
}

Eigen::MatrixXd covarianceOf(const BandStatistics& statistics) {
    const Eigen::Index bands = std::ssize(statistics.bands);
    return Eigen::MatrixXd::Map(statistics.covariance.data(), bands, bands);
}

Eigen::VectorXd eigenvaluesOf(const Eigen::MatrixXd& matrix) {
    return Solver(matrix, Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

} // namespace

std::vector<EigenvaluePair> eigenvalueTest(const BandStatistics& statistics, Estimator estimator,
                                           double falseAlarm) {
    const Eigen::Index bands = std::ssize(statistics.bands);
    const double pixels = statistics.pixels;
    const bool noisy = !statistics.noise.empty();
    Eigen::MatrixXd centred = covarianceOf(statistics);
    Eigen::VectorXd means = Eigen::VectorXd::Map(statistics.means.data(), bands);
    if (estimator == Estimator::Nwhfc && noisy) {
        const Eigen::VectorXd gains =
            Eigen::VectorXd::Map(statistics.noise.data(), bands).cwiseInverse();
        centred = gains.asDiagonal() * centred * gains.asDiagonal();
        means.array() *= gains.array();
    }

    Eigen::VectorXd r;
    Eigen::VectorXd k;
    tbb::parallel_invoke(
        [&] { r = eigenvaluesOf(centred * (1 - 1 / pixels) + means * means.transpose()); },
        [&] { k = eigenvaluesOf(centred); });

    const double z = upperQuantile(falseAlarm);
    const double rounding = 1e-13 * r[0];
    std::vector<EigenvaluePair> test;
    for (Eigen::Index i = 0; i < bands; ++i) {
        if (!noisy)
            test.push_back({r[i] > rounding ? r[i] : 0, 0, rounding});
        else if (r[i] > 0 && k[i] > 0)
            test.push_back({r[i], k[i], z * std::sqrt(2 / pixels) * std::hypot(r[i], k[i])});
    }
    return test;
}

int virtualDimension(std::span<const EigenvaluePair> test) {
    return static_cast<int>(std::ranges::count_if(test, &EigenvaluePair::signal));
}

std::size_t pairsToLastSignal(std::span<const EigenvaluePair> test) {
    while (!test.empty() && !test.back().signal())
        test = test.first(test.size() - 1);
    return test.size();
}

std::string describeTest(const BandStatistics& statistics, const ChannelOptions& options) {
    if (statistics.noise.empty())
        return "the rank of a cube without noise";
    return fmt::format("{}, false alarms {:g}",
                       options.estimator == Estimator::Hfc ? "HFC" : "NWHFC", options.falseAlarm);
}

std::vector<Component> principalComponents(const BandStatistics& statistics) {
    const Solver solver(covarianceOf(statistics));
    std::vector<Component> components;
    for (Eigen::Index i = solver.eigenvalues().size() - 1; i >= 0; --i) {
        Eigen::VectorXd weights = solver.eigenvectors().col(i);
        if (-weights.minCoeff() > weights.maxCoeff())
            weights = -weights;
        components.push_back(
            {std::max(0.0, solver.eigenvalues()[i]), {weights.begin(), weights.end()}});
    }
    return components;
}

} // namespace evofilter
