// Improves integer weights on the Gram form, where a move is judged in a few operations.
#include "core/constraints/annealing.h"

#include "core/base/error.h"
#include "core/constraints/region.h"

#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

/// Each round cools from one of these temperatures, which are shares of a group's part of the cost
/// above the floor. The cold ones serve when a bit width keeps the floor out of reach.
constexpr std::array heats{3.0, 0.1, 3.0, 3.0, 2.0, 1.0, 0.01};
constexpr double cooling = 0.15;
constexpr int chains = 2;
constexpr int stages = 32;
constexpr int mostProposalsInStage = 3000;

/// Values, with what it takes to price a move.
class Walker {
public:
    Walker(const Lattice& lattice, const Eigen::VectorXd& start)
        : values(start),
          cost(lattice.space().cost(start)),
          tapsUsed(lattice.space().tapsUsed(start)),
          lattice_(&lattice),
          slope_(2 * (lattice.space().error.gram * start - lattice.space().error.cross)) {}

    [[nodiscard]] double price(const Move& move) const {
        const MaskSpace& space = lattice_->space();
        double sum = move.power(space.error.gram);
        for (const auto [group, amount] : move.terms())
            sum += amount * slope_[group] +
                   space.sparsity * space.sizes[group] *
                       (std::abs(values[group] + amount) - std::abs(values[group]));
        return sum;
    }

    void take(const Move& move) {
        cost += price(move);
        tapsUsed += lattice_->tapsAdded(values, move);
        move.applyTo(values);
        for (const auto [group, amount] : move.terms())
            slope_ += 2 * amount * lattice_->space().error.gram.col(group);
    }

    Eigen::VectorXd values;
    double cost;
    int tapsUsed;

private:
    const Lattice* lattice_;
    Eigen::VectorXd slope_;
};

Eigen::VectorXd cool(const Lattice& lattice, Eigen::VectorXd best, double temperature,
                     int proposals, std::uint64_t seed, const std::stop_token& stop) {
    BulkRandom random(seed);
    Walker walker(lattice, best);
    double bestCost = walker.cost;
    for (int stage = 0; stage < stages && !stop.stop_requested(); ++stage) {
        for (int i = 0; i < proposals; ++i) {
            const Move move = lattice.propose(walker.values, walker.tapsUsed, random);
            const double price = walker.price(move);
            if (price >= 12 * temperature || move.terms().empty() ||
                (price > 0 && drawUniform(random) > std::exp(-price / temperature)))
                continue;
            walker.take(move);
            if (walker.cost < bestCost - 1e-6 * temperature) {
                best = walker.values;
                bestCost = walker.cost;
            }
        }
        temperature *= std::pow(cooling, 1.0 / stages);
    }
    return best;
}

/// The change of one group that makes up part of the deficit at the lowest price for each unit.
Move towardsSum(const Lattice& lattice, const Walker& walker) {
    const MaskSpace& space = lattice.space();
    const double deficit = lattice.deficit(walker.values);
    Move best;
    double bestRate = std::numeric_limits<double>::infinity();
    for (int group = 0; group < space.groups(); ++group) {
        const double value = walker.values[group];
        for (const double goal : {lattice.next(value, std::copysign(1, deficit)),
                                  lattice.nearest(value + deficit / space.sizes[group] / 8),
                                  lattice.nearest(value + deficit / space.sizes[group])}) {
            Move move;
            move.add(group, goal - value);
            const double gain =
                std::abs(deficit) - std::abs(deficit - (goal - value) * space.sizes[group]);
            if (gain > 0 && walker.price(move) / gain < bestRate &&
                space.allows(walker.tapsUsed + lattice.tapsAdded(walker.values, move))) {
                best = move;
                bestRate = walker.price(move) / gain;
            }
        }
    }
    return best;
}

/// Sends a random group a step up or down, or to zero.
void kick(const Lattice& lattice, Walker& walker, BulkRandom& random) {
    const int group = random.below(lattice.space().groups());
    const double value = walker.values[group];
    const int direction = random.below(3) - 1;
    Move move;
    move.add(group, (direction == 0 ? 0 : lattice.next(value, direction)) - value);
    if (lattice.space().allows(walker.tapsUsed + lattice.tapsAdded(walker.values, move)))
        walker.take(move);
}

} // namespace

bool restoreSum(const Lattice& lattice, Eigen::VectorXd& values) {
    const int groups = lattice.space().groups();
    const int mostSteps = 1000 + 2 * groups;
    Walker walker(lattice, values);
    BulkRandom random(1);
    int deadEnds = 0;
    for (int step = 0; step < mostSteps && lattice.deficit(walker.values) != 0; ++step) {
        const Move move = towardsSum(lattice, walker);
        walker.take(move);
        if (move.terms().empty())
            for (int kicks = ++deadEnds / 4; kicks >= 0; --kicks)
                kick(lattice, walker, random);
    }
    values = walker.values;
    return lattice.deficit(values) == 0;
}

Eigen::VectorXd anneal(const Lattice& lattice, Eigen::VectorXd values, double floor, double effort,
                       const std::stop_token& stop) {
    const MaskSpace& space = lattice.space();
    const int proposals = 1 + static_cast<int>(effort * std::min(space.groups() * space.groups(),
                                                                 mostProposalsInStage));
    for (std::size_t round = 0; round < heats.size(); ++round) {
        const double temperature =
            heats[round] * std::max(0.0, space.cost(values) - floor) / space.groups();
        std::array<Eigen::VectorXd, chains> ends;
        tbb::parallel_for(0, chains, [&](int chain) {
            ends[chain] =
                cool(lattice, values, temperature, proposals, round * chains + chain, stop);
        });
        throwIfStopped(stop);
        values = *std::ranges::min_element(
            ends, {}, [&](const Eigen::VectorXd& end) { return space.cost(end); });
    }
    return values;
}

} // namespace evofilter
