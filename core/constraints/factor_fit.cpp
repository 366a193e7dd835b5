// Fits the factors of a separable mask. With one held, the other is a small mask of its own.
#include "core/constraints/factor_fit.h"

#include "core/base/error.h"

namespace evofilter {
namespace {

/// Each start of the alternating fit gets a few rounds, and the best goes on until it settles.
constexpr int trialRounds = 3;
constexpr int mostRounds = 60;
/// Every size of a whole-number factor is tried up to this, and then ever fewer.
constexpr int everySizeUpTo = 24;
/// Those are many fits, each of few weights.
constexpr double effortForFactor = 0.05;

Quadratic errorOfFactor(const Quadratic& error, const Factors& factors, int side) {
    const Eigen::Index width = factors[1].size();
    const auto contract = [&](const auto& perTap) -> Eigen::VectorXd {
        const Eigen::Map<const Eigen::MatrixXd> grid(perTap.data(), width, factors[0].size());
        if (side == 0)
            return grid.transpose() * factors[1];
        return grid * factors[0];
    };
    Eigen::MatrixXd half = Eigen::MatrixXd::Zero(error.gram.rows(), factors[side].size());
    for (Eigen::Index tap = 0; tap < error.gram.cols(); ++tap) {
        const std::array place{tap / width, tap % width};
        half.col(place[side]) += factors[1 - side][place[1 - side]] * error.gram.col(tap);
    }
    Quadratic own{Eigen::MatrixXd(half.cols(), half.cols()), contract(error.cross),
                  error.targetPower};
    for (Eigen::Index i = 0; i < half.cols(); ++i)
        own.gram.col(i) = contract(half.col(i));
    return own;
}

/// Alternating least squares.
class FactorFit {
public:
    FactorFit(const WeightProblem& whole, const std::stop_token& stop)
        : whole_(whole), stop_(stop), sum_(whole.constraints.sum.value_or(0)) {}

    [[nodiscard]] Factors real() const {
        std::vector<Trial> trials;
        for (int side = 0; side < 2; ++side) {
            Factors factors{Eigen::VectorXd::Zero(whole_.inputs * whole_.size.height),
                            Eigen::VectorXd::Zero(whole_.size.width)};
            const Eigen::Index length = factors[1 - side].size();
            const double end = static_cast<double>(length - 1) / 2;
            const std::array<Eigen::VectorXd, 3> starts{
                Eigen::VectorXd::Unit(length, length / 2), Eigen::VectorXd::Ones(length),
                Eigen::VectorXd::LinSpaced(length, 1 - end, 1 + end)};
            for (const Eigen::VectorXd& start : starts) {
                factors[1 - side] = start;
                trials.push_back(alternate({factors, side}, trialRounds));
            }
        }
        return alternate(*std::ranges::min_element(trials, {}, &Trial::cost), mostRounds).factors;
    }

    /// Tries the ways of sharing the scale between two factors of whole numbers.
    [[nodiscard]] std::optional<Factors> whole(const Factors& real) const {
        // One of the two is at most the root of their product, so both take a turn at being small.
        const double product =
            sum_ != 0 ? std::abs(sum_) : std::min(whole_.highest, largestOf(productOf(real)));
        const int balanced = balancedFactor(real);
        std::optional<Trial> best;
        for (int size = 1; size <= std::sqrt(product) + 1;
             size += sum_ != 0 ? 1 : 1 + size / everySizeUpTo * 2) {
            for (int side = 0; side < 2 && std::fmod(sum_, size) == 0; ++side) {
                Trial trial{real, balanced};
                const double own = sum_ != 0 ? real[side].sum() : largestOf(real[side]);
                trial.factors[1 - side] *= own / size;
                std::array<std::optional<double>, 2> sums;
                sums[balanced] = whole_.constraints.sum;
                if (sum_ != 0) {
                    sums[side] = size;
                    sums[1 - side] = sum_ / size;
                }
                if (makeWhole(trial, side, sums) && (!best || trial.cost < best->cost))
                    best = trial;
            }
        }
        return best ? std::optional(best->factors) : std::nullopt;
    }

private:
    struct Trial {
        Factors factors;
        /// The factor that is fitted first, and that sums to zero if the mask must.
        int lead = 0;
        double cost = std::numeric_limits<double>::infinity();
    };

    bool refit(Factors& factors, int side, const FactorLimits& limits) const {
        throwIfStopped(stop_);
        const auto region = regionOfFactor(whole_, factors, side, limits);
        const auto values = region->fit(stop_);
        if (values)
            factors[side] = region->weightsOf(*values);
        return values.has_value();
    }

    [[nodiscard]] double costOf(const Factors& factors) const {
        const Eigen::VectorXd weights = productOf(factors);
        return whole_.error.error(weights) + whole_.sparsity * weights.lpNorm<1>();
    }

    [[nodiscard]] Trial alternate(Trial trial, int rounds) const {
        for (int round = 0; round < rounds; ++round) {
            for (const int side : {trial.lead, 1 - trial.lead}) {
                FactorLimits limits;
                if (sum_ != 0)
                    limits.sum = sum_ / trial.factors[1 - side].sum();
                else if (side == trial.lead)
                    limits.sum = whole_.constraints.sum;
                refit(trial.factors, side, limits);
            }
            const double before = std::exchange(trial.cost, costOf(trial.factors));
            if (trial.cost >= (1 - 1e-5) * before)
                break;
        }
        return trial;
    }

    bool makeWhole(Trial& trial, int first,
                   const std::array<std::optional<double>, 2>& sums) const {
        for (const int side : {first, 1 - first, first}) {
            const double other =
                std::clamp(largestOf(trial.factors[1 - side]), 1.0, whole_.highest);
            if (!refit(trial.factors, side, {sums[side], std::floor(whole_.highest / other)}))
                return false;
        }
        trial.cost = costOf(trial.factors);
        return true;
    }

    const WeightProblem& whole_;
    const std::stop_token& stop_;
    /// 0 also when the sum is free.
    double sum_;
};

} // namespace

std::unique_ptr<Region> regionOfFactor(const WeightProblem& whole, const Factors& factors, int side,
                                       const FactorLimits& limits) {
    WeightProblem own{.size = side == 0 ? MaskSize{1, whole.size.height}
                                        : MaskSize{whole.size.width, 1},
                      .inputs = side == 0 ? whole.inputs : 1,
                      .error = errorOfFactor(whole.error, factors, side),
                      .sparsity = whole.sparsity * factors[1 - side].lpNorm<1>(),
                      .constraints = whole.constraints,
                      .lowest = whole.constraints.nonNegative ? 0 : -limits.largest,
                      .highest = limits.largest,
                      .effort = effortForFactor};
    own.constraints.separable = false;
    own.constraints.divisor = limits.largest > 0 ? 1 : 0;
    own.constraints.sum = limits.sum;
    return makeRegion(own);
}

std::optional<Factors> fitFactors(const WeightProblem& whole, const std::stop_token& stop) {
    const FactorFit fit(whole, stop);
    const Factors real = fit.real();
    return whole.constraints.divisor > 0 ? fit.whole(real) : real;
}

} // namespace evofilter
