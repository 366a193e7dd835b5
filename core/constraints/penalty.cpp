// What a mask pays for being large, rough or dense, on top of its error.
#include "core/constraints/penalty.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

double sourceVariance(const Quadratic& error) {
    const Eigen::Index taps = error.gram.rows() - 1;
    return std::max(0.0,
                    (error.gram.diagonal() - error.gram.col(taps).cwiseAbs2()).head(taps).mean());
}

/// For each tap, the mean square of all weights over that of the weights around it.
Eigen::VectorXf faintness(const Model& model, const Eigen::VectorXd& fit) {
    constexpr float mostFactor = 20;
    Eigen::VectorXf power = fit.head(model.taps()).cwiseAbs2().cast<float>();
    power /= std::max(power.mean(), 1e-30F);
    for (int input = 0; input < model.inputs; ++input) {
        cv::Mat plane(model.size.height, model.size.width, CV_32F,
                      &power[input * model.size.taps()]);
        cv::GaussianBlur(plane, plane, {}, 1);
    }
    return (power.array() + 1 / mostFactor).inverse();
}

} // namespace

Penalty::Penalty(const Model& model, const Quadratic& error, const PenaltyOptions& options)
    : taps_(model.taps()) {
    const double variance = sourceVariance(error);
    ridge_ = variance * options.ridge.strength;
    ridgeProfile_ =
        options.ridge.profile.size() > 0 ? options.ridge.profile : Eigen::VectorXf::Ones(taps_);
    smoothness_ = variance * options.smoothness;
    sparsity_ = variance * options.sparsity;
    const int width = model.size.width;
    for (int tap = 0; tap < taps_ && smoothness_ > 0; ++tap) {
        if (tap % width > 0)
            neighbours_.emplace_back(tap - 1, tap);
        if (tap % model.size.taps() >= width)
            neighbours_.emplace_back(tap - width, tap);
    }
}

double Penalty::operator()(std::span<const float> candidate) const {
    const Eigen::Map<const Eigen::VectorXf> weights(candidate.data(), taps_);
    double roughness = 0;
    for (const auto& [a, b] : neighbours_)
        roughness += (weights[a] - weights[b]) * (weights[a] - weights[b]);
    return ridge_ * weights.cwiseAbs2().dot(ridgeProfile_) + smoothness_ * roughness +
           sparsity_ * weights.lpNorm<1>();
}

Quadratic Penalty::addedTo(const Quadratic& plain) const {
    Quadratic error = plain;
    error.gram.diagonal().head(taps_) += ridge_ * ridgeProfile_.cast<double>();
    for (const auto& [a, b] : neighbours_) {
        error.gram(a, a) += smoothness_;
        error.gram(b, b) += smoothness_;
        error.gram(a, b) -= smoothness_;
        error.gram(b, a) -= smoothness_;
    }
    return error;
}

Ridge ridgeForNoise(const Model& model, const Moments& moments, double floor) {
    // A small mask on many pixels is firm without help, and a ridge could only bias it.
    if (model.size.taps() <= 7 * 7 && moments.samples >= 200 * model.parameters())
        return {};
    const auto fitWith = [&](const Ridge& ridge) {
        const Quadratic penalised = Penalty(model, moments, {.ridge = ridge}).addedTo(moments);
        return fitPrefixes(penalised, {model.parameters()}).front();
    };
    const Eigen::VectorXd plain = fitWith({});
    const double noise = moments.error(plain);
    if (noise <= 1.5 * floor)
        return {};
    const auto likeliestStrength = [&](const Eigen::VectorXd& fit) {
        // Real residuals are far from independent: about this many pixels are worth one sample.
        constexpr double pixelsPerSample = 150;
        const double signal =
            sourceVariance(moments) * fit.head(model.taps()).squaredNorm() / model.taps();
        return std::min(1.0, pixelsPerSample * noise / moments.samples / signal);
    };

    // Noise inflates the weights of the plain fit, so the estimate is made from a calmer one.
    const Eigen::VectorXd calm = fitWith({likeliestStrength(plain)});
    Ridge ridge{likeliestStrength(calm), faintness(model, calm)};
    // Where the "noise" is what no mask can explain, that ridge would cost real accuracy. Fitting
    // noise gains only parameters / samples of the error, so a few times that may be given up.
    const double allowed = 5.0 * model.parameters() / moments.samples * noise;
    for (int attempt = 0; attempt < 4; ++attempt) {
        const double cost = moments.error(fitWith(ridge)) - noise;
        if (cost <= allowed)
            break;
        ridge.strength *= 0.8 * allowed / cost;
    }
    return ridge;
}

} // namespace evofilter
