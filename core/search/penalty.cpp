// What a mask pays for being large, rough or dense, on top of its error.
#include "core/search/penalty.h"

#include <tbb/parallel_for.h>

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

Quadratic Penalty::addedTo(Quadratic error) const {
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
    const auto errorWith = [&](double ridge) {
        const Quadratic penalised =
            Penalty(model, moments,
                    {.ridge = ridge, .smoothness = ridge * (getenv("SM") ? atof(getenv("SM")) : 0)})
                .addedTo(moments);
        return moments.error(fitPrefixes(penalised, {model.parameters()}).front());
    };
    const double least = errorWith(0);
    if (least <= 1.5 * floor)
        return 0;

    constexpr std::array ridges{1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0};
    std::array<double, ridges.size()> costs{};
    tbb::parallel_for(std::size_t{0}, ridges.size(), [&](std::size_t i) {
        costs[i] = std::max(errorWith(ridges[i]) / least - 1, 1e-30);
    });
    const double allowed =
        (getenv("AL") ? atof(getenv("AL")) : 3.0) * model.parameters() / moments.samples;
    const auto above = std::ranges::find_if(costs, [&](double cost) { return cost > allowed; });
    if (above == costs.begin() || above == costs.end())
        return above == costs.end() ? ridges.back() : 0;
    // Between two of the ridges, the cost is close to a power law.
    const std::size_t i = above - costs.begin();
    const double place = std::log(allowed / costs[i - 1]) / std::log(costs[i] / costs[i - 1]);
    return ridges[i - 1] * std::pow(ridges[i] / ridges[i - 1], place);
}

} // namespace evofilter
