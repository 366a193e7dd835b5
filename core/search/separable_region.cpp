// Separable weights. With one factor held, the other is a small mask with constraints of its own.
#include "core/base/error.h"
#include "core/search/factors.h"
#include "core/search/region.h"

#include <numeric>

namespace evofilter {
namespace {

/// Each start of the alternating fit gets a few rounds, and the best goes on until it settles.
constexpr int trialRounds = 3;
constexpr int mostRounds = 60;
/// Every size of a whole-number factor is tried up to this, and then ever fewer.
constexpr int everySizeUpTo = 24;
/// Those are many fits, each of few weights.
constexpr double effortForFactor = 0.05;

double largestOf(const Eigen::VectorXd& values) {
    return values.lpNorm<Eigen::Infinity>();
}

Eigen::VectorXd joined(const Factors& factors) {
    Eigen::VectorXd values(factors[0].size() + factors[1].size());
    values << factors[0], factors[1];
    return values;
}

/// What one factor must meet, beyond the constraints that it shares with the mask.
struct FactorLimits {
    std::optional<double> sum{};
    /// The largest magnitude of its whole numbers; 0 for real ones.
    double largest = 0;
};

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

/// Limits within which both factors can change at once.
FactorLimits limitsAround(const WeightProblem& whole, const Factors& factors, int side) {
    FactorLimits limits;
    if (const auto sum = whole.constraints.sum; sum && *sum != 0)
        limits.sum = factors[side].sum();
    else if (sum && side == balancedFactor(factors))
        limits.sum = 0;
    if (whole.constraints.divisor > 0) {
        const double own = std::max(1.0, largestOf(factors[side]));
        const double other = std::max(1.0, largestOf(factors[1 - side]));
        limits.largest = std::max(own, std::floor(std::sqrt(whole.highest * own / other)));
    }
    return limits;
}

class SeparableChart final : public Chart {
public:
    SeparableChart(const WeightProblem& whole, const Factors& factors) {
        for (int side = 0; side < 2; ++side) {
            Part& part = parts_[side];
            part.region = regionOfFactor(whole, factors, side, limitsAround(whole, factors, side));
            const Eigen::VectorXd values = part.region->locate(factors[side]).value();
            part.chart = part.region->around(values);
            part.first = side * factors[0].size();
            part.length = factors[side].size();
        }
    }

    [[nodiscard]] int genes() const override {
        return parts_[0].chart->genes() + parts_[1].chart->genes();
    }

    [[nodiscard]] Eigen::MatrixXf decode(const Eigen::MatrixXf& genes) const override {
        Eigen::MatrixXf decoded(parts_[0].length + parts_[1].length, genes.cols());
        for (int first = 0; const Part& part : parts_) {
            const Eigen::MatrixXf own =
                part.chart->decode(genes.middleRows(first, part.chart->genes()));
            for (Eigen::Index c = 0; c < genes.cols(); ++c)
                decoded.col(c).segment(part.first, part.length) =
                    part.region->weightsOf(own.col(c).cast<double>()).cast<float>();
            first += part.chart->genes();
        }
        return decoded;
    }

    void move(Eigen::VectorXd& values, double reach, Random& random) const override {
        const Part& part = parts_[random.below(2)];
        if (auto own = part.region->locate(values.segment(part.first, part.length))) {
            part.chart->move(*own, reach, random);
            values.segment(part.first, part.length) = part.region->weightsOf(*own);
        }
    }

private:
    struct Part {
        std::unique_ptr<Region> region;
        std::unique_ptr<Chart> chart;
        /// Where the factor lies in the values.
        Eigen::Index first = 0;
        Eigen::Index length = 0;
    };

    std::array<Part, 2> parts_;
};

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
                if (sum_ != 0)
                    sums[side] = size, sums[1 - side] = sum_ / size;
                else
                    sums[balanced] = whole_.constraints.sum;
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

/// Its values are the column, then the row.
class SeparableRegion final : public Region {
public:
    explicit SeparableRegion(WeightProblem problem) : whole_(std::move(problem)) {}

    [[nodiscard]] std::optional<Eigen::VectorXd> fit(const std::stop_token& stop) const override {
        const FactorFit fit(whole_, stop);
        const Factors real = fit.real();
        const auto factors = whole_.constraints.divisor > 0 ? fit.whole(real) : real;
        return factors ? std::optional(joined(*factors)) : std::nullopt;
    }

    [[nodiscard]] std::optional<Eigen::VectorXd>
    locate(const Eigen::VectorXd& weights) const override {
        Factors factors = factorsOf(weights, whole_.size.width);
        if (whole_.constraints.divisor > 0) {
            // The row gets all that the column's entries have in common.
            std::int64_t common = 0;
            for (const double value : factors[0])
                common = std::gcd(common, std::llround(value));
            const auto scale = static_cast<double>(std::max<std::int64_t>(common, 1));
            const double largest = std::max(1.0, std::round(largestOf(factors[0])));
            factors[1] = (factors[1] * scale).array().round();
            factors[0] = (factors[0] / scale).array().round();
            if (largest > whole_.highest)
                return std::nullopt;
        }
        for (int side = 0; side < 2; ++side) {
            const auto region =
                regionOfFactor(whole_, factors, side, limitsAround(whole_, factors, side));
            const auto values = region->locate(factors[side]);
            if (!values)
                return std::nullopt;
            factors[side] = region->weightsOf(*values);
        }
        const double sum = productOf(factors).sum();
        const double slack = whole_.constraints.divisor > 0 ? 0 : 1e-6 * weights.lpNorm<1>();
        if (std::abs(sum - whole_.constraints.sum.value_or(sum)) > slack)
            return std::nullopt;
        return joined(factors);
    }

    [[nodiscard]] Eigen::VectorXd weightsOf(const Eigen::VectorXd& values) const override {
        return productOf(split(values));
    }

    [[nodiscard]] std::unique_ptr<Chart> around(const Eigen::VectorXd& values) const override {
        return std::make_unique<SeparableChart>(whole_, split(values));
    }

private:
    [[nodiscard]] Factors split(const Eigen::VectorXd& values) const {
        return {values.head(values.size() - whole_.size.width), values.tail(whole_.size.width)};
    }

    WeightProblem whole_;
};

} // namespace

std::unique_ptr<Region> makeSeparableRegion(const WeightProblem& problem) {
    return std::make_unique<SeparableRegion>(problem);
}

} // namespace evofilter
