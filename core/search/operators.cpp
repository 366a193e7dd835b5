// The genetic algorithm's selection and crossover.
#include "core/search/operators.h"

#include "core/base/limits.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace evofilter {
namespace {

/// Roulette and rank selection draw on this share of the population. That presses about as hard
/// as a tournament of 8.
constexpr double breedingShare = 1.0 / 3;

std::size_t breeders(std::size_t population) {
    return std::max<std::size_t>(1, static_cast<std::size_t>(breedingShare * population));
}

/// A slot is as wide as the loss is below that of the best candidate left out. Slots of 1 / loss
/// would all be equal once the losses near their floor.
std::vector<double> rouletteWeights(std::span<const double> losses) {
    std::vector<double> weights(losses.begin(), losses.end());
    const auto cut = weights.begin() + static_cast<std::ptrdiff_t>(breeders(losses.size()));
    std::ranges::nth_element(weights, cut);
    std::ranges::transform(losses, weights.begin(),
                           [limit = *cut](double loss) { return std::max(0.0, limit - loss); });
    return weights;
}

/// Slots narrow evenly from the best candidate to the last breeder.
std::vector<double> rankWeights(std::span<const double> losses) {
    std::vector<int> order(losses.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int candidate) { return losses[candidate]; });
    std::vector<double> weights(losses.size());
    const std::size_t count = breeders(losses.size());
    for (std::size_t rank = 0; rank < count; ++rank)
        weights[order[rank]] = static_cast<double>(count - rank);
    return weights;
}

/// How far a blend reaches beyond either parent. About here it neither widens nor narrows the
/// population, which leaves that to selection and the steps.
constexpr float blendOvershoot = 0.35F;

} // namespace

void ParentSelector::drawNumbers(BulkRandom& random) {
    const bool tournament = options_.selection == Selection::Tournament;
    parents_.resize(2 * options_.population);
    draws_.resize(parents_.size() * (tournament ? options_.tournamentSize : 1));
    random.fillUniform(draws_);
    if (tournament) {
        rivals_.resize(draws_.size());
        std::ranges::transform(draws_, rivals_.begin(),
                               [count = static_cast<float>(options_.population)](float share) {
                                   return static_cast<int>(share * count);
                               });
    }
}

std::span<const int> ParentSelector::select(std::span<const double> losses) {
    switch (options_.selection) {
    case Selection::Tournament: holdTournaments(losses); break;
    case Selection::Roulette: spinWheel(rouletteWeights(losses)); break;
    case Selection::Rank: spinWheel(rankWeights(losses)); break;
    }
    return parents_;
}

/// Each loss carries its index in its last bits, so a tournament is a minimum, without branches.
void ParentSelector::holdTournaments(std::span<const double> losses) {
    constexpr std::uint64_t indexBits = std::bit_ceil<std::uint64_t>(limits::population) - 1;
    std::vector<std::uint64_t> entrants(losses.size());
    for (std::size_t c = 0; c < losses.size(); ++c) // no loss is negative, so their bits sort
        entrants[c] = (std::bit_cast<std::uint64_t>(losses[c]) & ~indexBits) | c;
    const int* rival = rivals_.data();
    for (int& parent : parents_) {
        std::uint64_t winner = entrants[*rival++];
        for (int round = 1; round < options_.tournamentSize; ++round)
            winner = std::min(winner, entrants[*rival++]);
        parent = static_cast<int>(winner & indexBits);
    }
}

void ParentSelector::spinWheel(std::vector<double> weights) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    std::ranges::transform(draws_, parents_.begin(), [&](float share) {
        const auto slot = std::ranges::lower_bound(weights, (1 - share) * weights.back());
        return static_cast<int>(slot - weights.begin());
    });
}

void drawCrossover(const GaOptions& options, int genes, BulkRandom& random,
                   std::span<float> shares) {
    random.fillUniform(shares);
    switch (options.crossover) {
    case Crossover::Blend:
        for (float& share : shares)
            share = share * (1 + 2 * blendOvershoot) - blendOvershoot;
        break;
    case Crossover::Uniform:
        for (float& share : shares)
            share = share < 0.5F ? 0.0F : 1.0F;
        break;
    case Crossover::OnePoint:
        for (auto child = shares.begin(); child != shares.end(); child += genes) {
            const int cut = 1 + static_cast<int>(*child * static_cast<float>(genes - 1));
            std::fill(std::fill_n(child, cut, 0.0F), child + genes, 1.0F);
        }
        break;
    }
    if (options.crossoverRate < 1) {
        std::vector<float> draws(shares.size() / genes);
        random.fillUniform(draws);
        for (std::size_t child = 0; child < draws.size(); ++child)
            if (draws[child] >= options.crossoverRate)
                std::fill_n(&shares[child * genes], genes, 0.0F);
    }
}

} // namespace evofilter
