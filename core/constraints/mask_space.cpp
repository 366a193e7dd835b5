// The masks of one symmetry, as a value for each group of taps that share a weight.
#include "core/constraints/mask_space.h"

#include <map>
#include <numeric>

namespace evofilter {
namespace {

/// Taps share a weight if their keys are equal.
std::array<int, 4> keyOf(int tap, MaskSize size, Symmetry symmetry) {
    const int input = tap / size.taps();
    const int x = tap % size.width - size.width / 2;
    const int y = tap % size.taps() / size.width - size.height / 2;
    const int distance = x * x + y * y;
    switch (symmetry) {
    case Symmetry::None: break;
    case Symmetry::LeftRight: return {distance, input, y, std::abs(x)};
    case Symmetry::TopBottom: return {distance, input, std::abs(y), x};
    case Symmetry::Mirror: return {distance, input, std::abs(y), std::abs(x)};
    case Symmetry::Radial: return {distance, input, 0, 0};
    }
    return {distance, input, y, x};
}

} // namespace

MaskSpace::MaskSpace(const WeightProblem& problem)
    : constraints(problem.constraints),
      sparsity(problem.sparsity),
      groupOf(problem.inputs * problem.size.taps()) {
    const int taps = static_cast<int>(groupOf.size());
    std::map<std::array<int, 4>, std::vector<int>> members;
    for (int tap = 0; tap < taps; ++tap)
        members[keyOf(tap, problem.size, constraints.symmetry)].push_back(tap);
    sizes.resize(std::ssize(members));
    for (int group = 0; const auto& [key, own] : members) {
        for (const int tap : own)
            groupOf[tap] = group;
        sizes[group++] = static_cast<double>(own.size());
    }

    error = {.gram = Eigen::MatrixXd::Zero(groups(), groups()),
             .cross = Eigen::VectorXd::Zero(groups()),
             .targetPower = problem.error.targetPower};
    for (int tap = 0; tap < taps; ++tap) {
        error.cross[groupOf[tap]] += problem.error.cross[tap];
        for (int other = 0; other < taps; ++other)
            error.gram(groupOf[other], groupOf[tap]) += problem.error.gram(other, tap);
    }
}

int MaskSpace::tapsUsed(const Eigen::VectorXd& values) const {
    return static_cast<int>((values.array() != 0).select(sizes, 0).sum());
}

double MaskSpace::cost(const Eigen::VectorXd& values) const {
    return error.error(values) + sparsity * sizes.dot(values.cwiseAbs());
}

Eigen::VectorXd MaskSpace::weightsOf(const Eigen::VectorXd& values) const {
    return values(groupOf);
}

Eigen::VectorXd MaskSpace::valuesOf(const Eigen::VectorXd& weights) const {
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(groups());
    for (int tap = 0; tap < weights.size(); ++tap)
        sums[groupOf[tap]] += weights[tap];
    return sums.cwiseQuotient(sizes);
}

std::vector<int> MaskSpace::allGroups() const {
    std::vector<int> all(groups());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<int> MaskSpace::freeGroups(const Eigen::VectorXd& values) const {
    std::vector<int> free = allGroups();
    std::erase_if(free, [&](int group) { return sparse() && values[group] == 0; });
    return free;
}

Subspace MaskSpace::subspace(const std::vector<int>& free) const {
    // With a fixed sum, the first group makes up for what the others take.
    const int count = static_cast<int>(free.size());
    const int tied = constraints.sum && count > 0 ? 1 : 0;
    Subspace space{.origin = Eigen::VectorXd::Zero(count), .directions = {count, count - tied}};
    if (tied == 1)
        space.origin[0] = constraints.sum.value_or(0) / sizes[free[0]];
    space.directions.reserve(2 * count);
    for (int i = tied; i < count; ++i) {
        space.directions.startVec(i - tied);
        if (tied == 1)
            space.directions.insertBack(0, i - tied) = -sizes[free[i]] / sizes[free[0]];
        space.directions.insertBack(i, i - tied) = 1;
    }
    space.directions.finalize();
    return space;
}

LinearFit MaskSpace::fitOn(const std::vector<int>& free) const {
    const Subspace space = subspace(free);
    if (space.directions.cols() == 0)
        return {.best = space.origin, .axes = Eigen::MatrixXd(free.size(), 0)};
    if (std::ssize(free) == groups())
        return fitLeastSquares(error, space);
    return fitLeastSquares({error.gram(free, free), error.cross(free)}, space);
}

bool setSum(Eigen::VectorXd& weights, double sum) {
    const double total = weights.lpNorm<1>();
    if (total > 0)
        weights += (sum - weights.sum()) / total * weights.cwiseAbs();
    return total > 0 || sum == 0;
}

} // namespace evofilter
