// Separable weights, real or integer.
#include "core/constraints/factor_fit.h"

#include <numeric>

namespace evofilter {
namespace {

Eigen::VectorXd joined(const Factors& factors) {
    Eigen::VectorXd values(factors[0].size() + factors[1].size());
    values << factors[0], factors[1];
    return values;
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
            // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the limits are made to fit it
            part.chart = part.region->around(part.region->locate(factors[side]).value());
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

    void move(Eigen::VectorXd& values, double reach, BulkRandom& random) const override {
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

/// Its values are the column, then the row.
class SeparableRegion final : public Region {
public:
    explicit SeparableRegion(WeightProblem problem) : whole_(std::move(problem)) {}

    [[nodiscard]] std::optional<Eigen::VectorXd> fit(const std::stop_token& stop) const override {
        const auto factors = fitFactors(whole_, stop);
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
