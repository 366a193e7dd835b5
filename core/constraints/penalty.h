// What a mask pays for being large, rough or dense, on top of its error.
#pragma once

#include "core/fitness/moments.h"

namespace evofilter {

struct Ridge {
    double strength = 0;
    /// A factor on that for each tap. Empty if all are 1.
    Eigen::VectorXf profile{};
};

/// As shares of the source's variance, so that they mean the same for any image.
struct PenaltyOptions {
    Ridge ridge{};
    double smoothness = 0;
    double sparsity = 0;
};

/// In the units of a mean squared error.
class Penalty {
public:
    Penalty() = default;
    Penalty(const Model& model, const Quadratic& error, const PenaltyOptions& options);

    [[nodiscard]] bool none() const { return ridge_ == 0 && smoothness_ == 0 && sparsity_ == 0; }
    [[nodiscard]] double operator()(std::span<const float> candidate) const;

    /// The error with the quadratic penalties added.
    [[nodiscard]] Quadratic addedTo(const Quadratic& plain) const;
    /// The factor of the remaining one, the sum of the weights' magnitudes.
    [[nodiscard]] double sparsity() const { return sparsity_; }

private:
    int taps_ = 0;
    /// Each pair of taps that lie side by side.
    std::vector<std::pair<int, int>> neighbours_;
    double ridge_ = 0;
    Eigen::VectorXf ridgeProfile_;
    double smoothness_ = 0;
    double sparsity_ = 0;
};

/// The ridge under which the fit is the likeliest mask, given the noise that it leaves. It is
/// strongest where the weights are faint. `floor` is the error that rounding alone causes; near
/// it, none is needed.
Ridge ridgeForNoise(const Model& model, const Moments& moments, double floor);

} // namespace evofilter
