// Fits classifiers to labelled samples by their cross-entropy's gradient.
#pragma once

#include <Eigen/Core>

#include <stop_token>
#include <vector>

namespace evofilter {

struct LabelledSamples {
    int classes = 2;
    /// One sample to a column, in random order.
    Eigen::MatrixXf features{};
    std::vector<int> labels{};
    Eigen::VectorXf weights{};

    [[nodiscard]] int count() const { return static_cast<int>(labels.size()); }
};

/// Outputs by inputs; the last column is the bias.
using LayerWeights = Eigen::MatrixXf;

struct LogisticFit {
    LayerWeights layer{};
    /// The cross-entropy is penalised by this times the sum of the squared weights.
    double ridge = 0;
    /// For a row of the layer, directions along which the scores change independently and by a
    /// root mean square of about 1. One to a column.
    Eigen::MatrixXd axes{};
};

/// Softmax regression. The ridge takes all features on one scale, so faint ones count less.
LogisticFit fitLogistic(const LabelledSamples& samples, const std::stop_token& stop);

struct Network {
    /// Its outputs are rectified.
    LayerWeights hidden{};
    LayerWeights scores{};
};

/// The same with a hidden layer, for features on any scales. A seed gives one result.
Network fitNetwork(const LabelledSamples& samples, int units, int seed,
                   const std::stop_token& stop);

} // namespace evofilter
