// A search of a Region: an optimiser explores a chart, while moves try what its genes cannot reach.
#pragma once

#include "core/constraints/region.h"
#include "core/search/search.h"

#include <functional>

namespace evofilter {

/// Its own genes are a region's values, then the level (see BiasRule). When a move wins, or the
/// loss has halved, the optimiser starts afresh on a chart around the winner.
class MoveSearch final : public Search {
public:
    struct Options {
        int population = 0;
        /// How many of those are the best so far and moves from it.
        int moves = 0;
        std::uint64_t seed = 0;
        /// The mean squared error of values and a level.
        std::function<double(const Eigen::VectorXd&)> errorOf{};
        /// An optimiser for the rest of the population, whose genes start at zero with that error.
        std::function<std::unique_ptr<Search>(int genes, double error, int restarts)> launch{};
    };

    MoveSearch(std::shared_ptr<const Region> region, const Eigen::VectorXd& start, Options options);

    [[nodiscard]] int population() const override { return options_.population; }
    [[nodiscard]] std::span<const float> ask() const override {
        return {generation_.data(), static_cast<std::size_t>(generation_.size())};
    }
    void prepare() override { optimiser_->prepare(); }
    void tell(std::span<const double> losses) override;
    void adopt(std::span<const float> genes, float step) override;

private:
    void restart();
    void breed();

    std::shared_ptr<const Region> region_;
    Options options_;
    BulkRandom random_;
    Eigen::VectorXd best_;
    /// A candidate to a column: the moves, then the optimiser's.
    Eigen::MatrixXf generation_;

    int restarts_ = 0;
    std::unique_ptr<Chart> chart_;
    std::unique_ptr<Search> optimiser_;
    /// Of the mask that the chart was made around. Its loss is known after one generation.
    double level_ = 0;
    double error_ = 0;
    std::optional<double> loss_;
};

} // namespace evofilter
