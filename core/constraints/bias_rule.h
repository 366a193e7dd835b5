// Takes the bias out of the choice of a mask's weights, and puts it back.
#pragma once

#include "core/constraints/mask_space.h"
#include "core/constraints/plan.h"

namespace evofilter {

/// Searches vary the *level*, which is the mean output, in place of the bias. A change of the
/// weights then leaves the brightness alone.
class BiasRule {
public:
    explicit BiasRule(const SearchRequest& request);

    /// The error of the weights, each mask with its best bias, or with the fixed one.
    [[nodiscard]] Quadratic errorOfWeights(const Quadratic& error) const;

    [[nodiscard]] double bestLevel() const { return bestLevel_; }
    [[nodiscard]] double levelOf(const Eigen::VectorXd& weights, double bias) const;
    /// The nearest bias that the constraints allow.
    [[nodiscard]] double biasFor(const Eigen::VectorXd& weights, double level) const;
    /// The mean of each tap's input.
    [[nodiscard]] const Eigen::VectorXd& means() const { return means_; }

private:
    bool fixed_;
    /// Integer biases lie this far apart; 0 for real ones.
    double spacing_;
    double offset_;
    Eigen::VectorXd means_;
    double bestLevel_;
};

/// One unit of an integer bias, as a parameter; 0 for a real mask.
double biasSpacing(const SearchRequest& request);

/// A Scorer does not round, so a candidate's bias includes what rounding adds on average: this.
double roundingOffset(const SearchRequest& request);

/// The whole number that a candidate's bias stands for.
double wholeBias(double bias, const SearchRequest& request);

} // namespace evofilter
