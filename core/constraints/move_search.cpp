// A search of a Region: an optimiser explores a chart, while moves try what its genes cannot reach.
#include "core/constraints/move_search.h"

namespace evofilter {
namespace {

/// A move must lower the loss to this share. Smaller gains are mostly the luck of the sample, and
/// would keep the optimiser from ever settling in.
constexpr double clearWin = 0.999;
/// Moves reach between this share of the root mean squared error and all of it.
constexpr double shortestReach = 0.01;

} // namespace

MoveSearch::MoveSearch(std::shared_ptr<const Region> region, const Eigen::VectorXd& start,
                       Options options)
    : region_(std::move(region)),
      options_(std::move(options)),
      random_(~options_.seed),
      best_(start),
      generation_(start.size(), options_.population) {
    restart();
    breed();
}

void MoveSearch::tell(std::span<const double> losses) {
    const auto moved = losses.first(options_.moves);
    const auto evolved = losses.subspan(options_.moves);
    optimiser_->tell(evolved);
    loss_ = loss_.value_or(losses.front());

    auto winner = std::ranges::min_element(evolved);
    if (losses.front() <= *winner)
        winner = losses.begin();
    const auto bestMove = std::ranges::min_element(moved);
    const bool moveWins = !moved.empty() && *bestMove < clearWin * *winner;
    if (moveWins)
        winner = bestMove;
    best_ = generation_.col(winner - losses.begin()).cast<double>();
    if (moveWins || *winner < *loss_ / 2)
        restart();
    breed();
}

void MoveSearch::adopt(std::span<const float> genes, float /*step*/) {
    std::ranges::copy(genes, best_.begin());
    restart();
    breed();
}

void MoveSearch::restart() {
    chart_ = region_->around(best_.head(best_.size() - 1));
    level_ = best_[best_.size() - 1];
    error_ = options_.errorOf(best_);
    loss_.reset();
    optimiser_ = options_.launch(chart_->genes() + 1, error_, restarts_++);
}

void MoveSearch::breed() {
    const Eigen::Index count = best_.size() - 1;
    for (int c = 0; c < options_.moves; ++c) {
        Eigen::VectorXd values = best_.head(count);
        const double reach = std::sqrt(error_) * std::pow(shortestReach, drawUniform(random_));
        if (c > 0)
            chart_->move(values, reach, random_);
        generation_.col(c) << values.cast<float>(), static_cast<float>(best_[count]);
    }
    const Eigen::Map<const Eigen::MatrixXf> genes(optimiser_->ask().data(), chart_->genes() + 1,
                                                  optimiser_->population());
    auto evolved = generation_.rightCols(genes.cols());
    evolved.topRows(count) = chart_->decode(genes.topRows(chart_->genes()));
    evolved.bottomRows(1) = genes.bottomRows(1).array() + static_cast<float>(level_);
}

} // namespace evofilter
