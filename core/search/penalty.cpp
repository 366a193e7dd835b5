// What a mask pays for being large, rough or dense, on top of its error.
#include "core/search/penalty.h"

namespace evofilter {
namespace {

double sourceVariance(const Quadratic& error) {
    const Eigen::Index taps = error.gram.rows() - 1;
    return std::max(0.0,
                    (error.gram.diagonal() - error.gram.col(taps).cwiseAbs2()).head(taps).mean());
}

} // namespace

Penalty::Penalty(const Model& model, const Quadratic& error, const PenaltyOptions& options)
    : taps_(model.taps()) {
    const double variance = sourceVariance(error);
    ridge_ = variance * options.ridge;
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
    return ridge_ * weights.squaredNorm() + smoothness_ * roughness +
           sparsity_ * weights.lpNorm<1>();
}

Quadratic Penalty::addedTo(const Quadratic& plain) const {
    Quadratic error = plain;
    error.gram.diagonal().head(taps_).array() += ridge_;
    for (const auto& [a, b] : neighbours_) {
        error.gram(a, a) += smoothness_;
        error.gram(b, b) += smoothness_;
        error.gram(a, b) -= smoothness_;
        error.gram(b, a) -= smoothness_;
    }
    return error;
}

double ridgeForNoise(const Model& model, const Moments& moments, double floor) {
    // A small mask on many pixels is firm without help, and a ridge could only bias it.
    if (model.size.taps() <= 7 * 7 && moments.samples >= 200 * model.parameters())
        return 0;
    const auto fitWith = [&](double ridge) {
        const Quadratic penalised = Penalty(model, moments, {.ridge = ridge}).addedTo(moments);
        return fitPrefixes(penalised, {model.parameters()}).front();
    };
    const Eigen::VectorXd plain = fitWith(0);
    const double noise = moments.error(plain);
    const auto likeliestRidge = [&](const Eigen::VectorXd& fit) {
        // Real residuals are far from independent: about this many pixels are worth one sample.
        constexpr double pixelsPerSample = 30;
        const double signal =
            sourceVariance(moments) * fit.head(model.taps()).squaredNorm() / model.taps();
        return std::min(1.0, pixelsPerSample * noise / moments.samples / signal);
    };
    if (noise <= 1.5 * floor)
        return 0;

    // Noise inflates the weights of the plain fit, so the estimate is made twice.
    const double ridge = likeliestRidge(fitWith(likeliestRidge(plain)));
    // Where the "noise" is what no mask can explain, that ridge would cost real accuracy. Fitting
    // noise gains only parameters / samples of the error, so a few times that may be given up.
    const double allowed = 4.0 * model.parameters() / moments.samples * noise;
    const double cost = moments.error(fitWith(ridge)) - noise;
    return cost > allowed ? ridge * allowed / cost : ridge;
}

} // namespace evofilter
