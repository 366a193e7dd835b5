// Linear scaling.
#include "core/program/scaling.h"

#include <cmath>

namespace evofilter {
namespace {

/// Means, variances and the covariance.
class Spread {
public:
    explicit Spread(ScalingSums sums)
        : f_(sums[1] / sums[0]),
          t_(sums[2] / sums[0]),
          ff_(sums[3] / sums[0] - f_ * f_),
          ft_(sums[4] / sums[0] - f_ * t_),
          tt_(sums[5] / sums[0] - t_ * t_),
          // The sums were taken in FP32, so a smaller variance is only their rounding.
          slope_(ff_ > 1e-6 * f_ * f_ ? ft_ / ff_ : 0),
          least_(std::max(tt_ - slope_ * ft_, 0.0) + 1e-6 * (tt_ + t_ * t_)) {}

    [[nodiscard]] Scaling simplestFit() const {
        constexpr double worthANode = 5e-4;
        const double throughZero = (ft_ + f_ * t_) / (ff_ + f_ * f_);
        for (const auto& [scale, offset] : {std::pair(1.0, 0.0), std::pair(throughZero, 0.0),
                                            std::pair(1.0, t_ - f_), withBestOffset(slope_)}) {
            const Scaling scaling{static_cast<float>(scale), static_cast<float>(offset)};
            if (std::abs(scale) < largestValue && std::abs(offset) < largestValue &&
                excess(scaling) <= worthANode * (4.01 - scaling.nodes()))
                return scaling;
        }
        return {};
    }

    /// How much more squared error a scaling leaves than the best one, as a share of that.
    [[nodiscard]] double excess(Scaling scaling) const {
        const double tilt = scaling.scale - slope_;
        const double shift = scaling.scale * f_ + scaling.offset - t_;
        return (tilt * tilt * ff_ + shift * shift) / least_;
    }

private:
    [[nodiscard]] std::pair<double, double> withBestOffset(double scale) const {
        return {scale, t_ - scale * f_};
    }

    double f_;
    double t_;
    double ff_;
    double ft_;
    double tt_;
    double slope_;
    double least_;
};

} // namespace

double roundToDigits(double value, int digits) {
    if (value == 0)
        return 0;
    const double unit = std::pow(10.0, digits - 1 - std::floor(std::log10(std::abs(value))));
    return std::round(value * unit) / unit;
}

Scaling fitScaling(ScalingSums sums) {
    return Spread(sums).simplestFit();
}

Scaling fitTidyScaling(ScalingSums sums) {
    constexpr double harmless = 2e-4;
    const Spread spread(sums);
    const Scaling exact = spread.simplestFit();
    for (int digits = 1; digits < 7; ++digits) {
        const Scaling tidy{static_cast<float>(roundToDigits(exact.scale, digits)),
                           static_cast<float>(roundToDigits(exact.offset, digits))};
        if (spread.excess(tidy) <= spread.excess(exact) + harmless)
            return tidy;
    }
    return exact;
}

Program withScaling(Tree tree, Scaling scaling) {
    if (scaling.scale == 0)
        return {constantNode(scaling.offset)};
    Program program(tree.begin(), tree.end());
    if (scaling.scale == -1)
        return combine(Op::Subtract, {{constantNode(scaling.offset)}}, program);
    if (scaling.scale != 1)
        program = combine(Op::Multiply, {{constantNode(scaling.scale)}}, program);
    if (scaling.offset != 0)
        program = combine(scaling.offset < 0 ? Op::Subtract : Op::Add, program,
                          {{constantNode(std::abs(scaling.offset))}});
    return program;
}

Tree withoutScaling(Tree tree) {
    const Op op = tree.back().op;
    if (op < Op::Add || op > Op::Divide)
        return tree;
    const auto [left, right, none] = operandsOf(tree);
    if (right.back().op == Op::Constant)
        return withoutScaling(left);
    return left.back().op == Op::Constant && op != Op::Divide ? withoutScaling(right) : tree;
}

} // namespace evofilter
