// Fits classifiers to labelled samples by their cross-entropy's gradient.
#include "core/numeric/classifier_fit.h"

#include "core/base/error.h"
#include "core/numeric/bulk_random.h"

#include <Eigen/Cholesky>

#include <deque>
#include <numbers>

namespace evofilter {
namespace {

using Eigen::MatrixXd;
using Eigen::MatrixXf;
using Eigen::VectorXf;

MatrixXf withOnes(const MatrixXf& features) {
    MatrixXf all(features.rows() + 1, features.cols());
    all << features, Eigen::RowVectorXf::Ones(features.cols());
    return all;
}

/// Turns the scores of samples from `first` on into the gradient of their mean cross-entropy, and
/// returns that mean.
double toGradient(MatrixXf& scores, const LabelledSamples& samples, int first) {
    const auto weights = samples.weights.segment(first, scores.cols());
    const float perWeight = 1 / weights.sum();
    scores.rowwise() -= scores.colwise().maxCoeff().eval();
    double loss = 0;
    for (int i = 0; i < scores.cols(); ++i)
        loss -= weights[i] * scores(samples.labels[first + i], i);
    scores = scores.array().max(-50).exp();
    const VectorXf totals = scores.colwise().sum();
    loss += (weights.array() * totals.array().log()).cast<double>().sum();
    for (int i = 0; i < scores.cols(); ++i) {
        scores(samples.labels[first + i], i) -= totals[i];
        scores.col(i) *= perWeight * weights[i] / totals[i];
    }
    return loss * perWeight;
}

double dot(const MatrixXd& a, const MatrixXd& b) {
    return a.cwiseProduct(b).sum();
}

/// L-BFGS (Nocedal, 1980). `evaluate(point, gradient)` returns the value.
MatrixXd minimise(MatrixXd point, const auto& evaluate) {
    constexpr int mostSteps = 200;
    constexpr std::size_t remembered = 12;
    constexpr double leastGain = 2e-5;
    std::deque<std::pair<MatrixXd, MatrixXd>> movesAndTurns;
    MatrixXd gradient;
    double value = evaluate(point, gradient);
    for (int step = 0; step < mostSteps; ++step) {
        MatrixXd move = -gradient;
        std::vector<double> shares;
        for (const auto& [moved, turn] : movesAndTurns)
            move -= shares.emplace_back(dot(moved, move) / dot(moved, turn)) * turn;
        if (!movesAndTurns.empty())
            move *= dot(movesAndTurns[0].first, movesAndTurns[0].second) /
                    movesAndTurns[0].second.squaredNorm();
        for (auto i = std::ssize(shares) - 1; i >= 0; --i) {
            const auto& [moved, turn] = movesAndTurns[i];
            move += (shares[i] - dot(turn, move) / dot(moved, turn)) * moved;
        }

        MatrixXd nextGradient;
        double next = evaluate(point + move, nextGradient);
        for (int halved = 0; !(next < value) && halved < 12; ++halved)
            next = evaluate(point + (move /= 2), nextGradient);
        if (!(next < value))
            break;
        point += move;
        if (std::exchange(value, next) < next * (1 + leastGain) ||
            !(dot(move, nextGradient - gradient) > 0))
            break;
        movesAndTurns.emplace_front(move, nextGradient - gradient);
        movesAndTurns.resize(std::min(movesAndTurns.size(), remembered));
        gradient = nextGradient;
    }
    return point;
}

/// A layer that Adam moves, with decoupled weight decay (Loshchilov and Hutter, 2019).
struct AdamLayer {
    AdamLayer(int outputs, int inputs, BulkRandom& random)
        : values(outputs, inputs + 1), mean(MatrixXf::Zero(outputs, inputs + 1)), squares(mean) {
        random.fillNormal({values.data(), static_cast<std::size_t>(values.size())});
        values /= std::sqrt(static_cast<float>(inputs));
    }

    void descend(const MatrixXf& gradient, float rate, float decay, int step) {
        mean += 0.1F * (gradient - mean);
        squares += 0.01F * (gradient.cwiseAbs2() - squares);
        const auto unbiased = static_cast<float>(std::sqrt(1 - std::pow(0.99, step + 1)) /
                                                 (1 - std::pow(0.9, step + 1)));
        values.array() -= rate * (unbiased * mean.array() / (squares.array().sqrt() + 1e-8F) +
                                  decay * values.array());
    }

    LayerWeights values;
    MatrixXf mean;
    MatrixXf squares;
};

} // namespace

LogisticFit fitLogistic(const LabelledSamples& samples, const std::stop_token& stop) {
    const Eigen::Index features = samples.features.rows();
    const VectorXf centre = samples.features.cast<double>().rowwise().mean().cast<float>();
    const MatrixXf centred = samples.features.colwise() - centre;
    MatrixXd covariance = (centred * centred.transpose()).cast<double>() / samples.count();
    const double variance = std::max(covariance.diagonal().mean(), 1e-30);
    constexpr double priorStrength = 0.003;
    LogisticFit fit{.ridge = priorStrength * variance / samples.count()};

    // In these coordinates the loss is nearly round, so few steps are needed.
    covariance.diagonal().array() += 20 * fit.ridge + 1e-5 * variance;
    const MatrixXd whitening =
        covariance.llt().matrixU().solve(MatrixXd::Identity(features, features));
    fit.axes = MatrixXd::Identity(features + 1, features + 1);
    fit.axes.topLeftCorner(features, features) = whitening;
    fit.axes.bottomLeftCorner(1, features) = -centre.cast<double>().transpose() * whitening;
    const MatrixXf whitened = withOnes(whitening.transpose().cast<float>() * centred);

    const auto evaluate = [&](const MatrixXd& point, MatrixXd& gradient) {
        throwIfStopped(stop);
        MatrixXf scores = point.cast<float>() * whitened;
        const double loss = toGradient(scores, samples, 0);
        const MatrixXd weights = point.leftCols(features) * whitening.transpose();
        gradient = (scores * whitened.transpose()).cast<double>();
        gradient.leftCols(features) += 2 * fit.ridge * weights * whitening;
        return loss + fit.ridge * weights.squaredNorm();
    };
    fit.layer =
        (minimise(MatrixXd::Zero(samples.classes, features + 1), evaluate) * fit.axes.transpose())
            .cast<float>();
    return fit;
}

Network fitNetwork(const LabelledSamples& samples, int units, int seed,
                   const std::stop_token& stop) {
    const int batch = std::min(samples.count(), 256);
    constexpr int passes = 40;
    constexpr double firstRate = 0.01;
    const int steps = std::clamp(passes * samples.count() / batch, 300, 3000);
    // Few samples could be learned by heart, so their weights decay faster.
    const float decay = 0.02F + 300.0F / static_cast<float>(samples.count());

    const VectorXf centre = samples.features.cast<double>().rowwise().mean().cast<float>();
    MatrixXf inputs = samples.features.colwise() - centre;
    const VectorXf spread = (inputs.rowwise().squaredNorm() / samples.count()).cwiseSqrt();
    // A feature that varies only by its rounding is left out.
    const VectorXf gains =
        (spread.array() > 1e-5F * centre.array().abs() + 1e-20F).select(spread.cwiseInverse(), 0);
    inputs = withOnes(gains.asDiagonal() * inputs);

    BulkRandom random(seed);
    AdamLayer hidden(units, static_cast<int>(centre.size()), random);
    AdamLayer last(samples.classes, units, random);
    MatrixXf active = MatrixXf::Ones(units + 1, batch);
    for (int step = 0; step < steps; ++step) {
        throwIfStopped(stop);
        const int first = random.below(samples.count() - batch + 1);
        const auto own = inputs.middleCols(first, batch);
        active.topRows(units) = (hidden.values * own).cwiseMax(0);
        MatrixXf errors = last.values * active;
        toGradient(errors, samples, first);
        const MatrixXf blame = (active.topRows(units).array() > 0)
                                   .select(last.values.leftCols(units).transpose() * errors, 0);
        const auto rate =
            static_cast<float>(firstRate * (1 + std::cos(std::numbers::pi * step / steps)) / 2);
        last.descend(errors * active.transpose(), rate, decay, step);
        hidden.descend(blame * own.transpose(), rate, decay, step);
    }

    Network network{hidden.values, last.values};
    auto weights = network.hidden.leftCols(centre.size());
    weights = (weights * gains.asDiagonal()).eval();
    network.hidden.rightCols(1) -= weights * centre;
    return network;
}

} // namespace evofilter
