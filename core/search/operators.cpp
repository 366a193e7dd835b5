// The genetic algorithm's selection and crossover.
#include "core/search/operators.h"

#include <algorithm>
#include <numeric>

namespace evofilter {
namespace {

/// All tournaments advance a round at a time, which keeps the loop free of branches.
void selectByTournament(int size, std::span<const double> losses, Random& random,
                        std::span<int> parents) {
    std::vector<float> draws(parents.size());
    const auto count = static_cast<float>(losses.size());
    for (int round = 0; round < size; ++round) {
        random.fillUniform(draws);
        for (std::size_t i = 0; i < parents.size(); ++i) {
            const int rival = static_cast<int>(draws[i] * count);
            const int holder = round == 0 ? rival : parents[i];
            parents[i] =
                holder + (rival - holder) * static_cast<int>(losses[rival] < losses[holder]);
        }
    }
}

void selectByWeight(std::vector<double> weights, Random& random, std::span<int> parents) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    std::vector<float> draws(parents.size());
    random.fillUniform(draws);
    std::ranges::transform(draws, parents.begin(), [&](float draw) {
        const auto slot = std::ranges::lower_bound(weights, (1 - draw) * weights.back());
        return static_cast<int>(slot - weights.begin());
    });
}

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

void selectParents(const GaOptions& options, std::span<const double> losses, Random& random,
                   std::span<int> parents) {
    switch (options.selection) {
    case Selection::Tournament:
        selectByTournament(options.tournamentSize, losses, random, parents);
        break;
    case Selection::Roulette: selectByWeight(rouletteWeights(losses), random, parents); break;
    case Selection::Rank: selectByWeight(rankWeights(losses), random, parents); break;
    }
}

void drawCrossover(const GaOptions& options, int genes, Random& random, std::span<float> shares) {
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
