// Evolves programs.
#include "core/search/genetic_programming.h"

#include "core/base/limits.h"
#include "core/program/simplify.h"
#include "core/search/tree_variation.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace evofilter {
namespace {

constexpr int islandSize = 128;
/// At most one in so many of an island's programs survives.
constexpr int survivorShare = 4;
/// The share of parents that come from the front: on the first island, which polishes it, and on
/// the others, which explore.
constexpr double fromFrontAtHome = 0.2;
constexpr double fromFrontAbroad = 0.02;
/// So often, one of the exploring islands starts afresh.
constexpr int renewalGenerations = 200;
/// Selection prices a node this many times higher than the final choice does, against bloat.
constexpr int nodePrice = 2;

} // namespace

GeneticProgramming::GeneticProgramming(TreeGrower grower, const GaOptions& options, int seed,
                                       double roundingLoss, std::span<const Program> planted)
    : grower_(std::move(grower)),
      options_(options),
      roundingLoss_(roundingLoss),
      seeds_(seed),
      programs_(options.population) {
    const int islands = std::max(1, options.population / islandSize);
    for (int island = 0; island < islands; ++island) {
        const int first = island * options.population / islands;
        islands_.push_back({first, (island + 1) * options.population / islands - first});
    }
    for (int index = 0; index < options.population; ++index)
        programs_[index] = index < std::ssize(planted) ? planted[index] : ramped(index, seeds_);
}

/// Ramped half-and-half (Koza, 1992): depths 2 to 4 in turn, full or not.
Program GeneticProgramming::ramped(int index, SplitMix& random) const {
    Program program = admitted(grower_.tree(2 + index / 2 % 3, index % 2 == 0, random));
    return program.empty() ? Program{grower_.input(random)} : program;
}

Program GeneticProgramming::admitted(Tree tree) const {
    const Vocabulary& vocabulary = grower_.vocabulary();
    Program program = simplified(tree);
    if (const Tree core = vocabulary.scales() ? withoutScaling(program) : program;
        core.size() < program.size())
        program = Program(core.begin(), core.end());
    return grower_.allows(program) ? program : Program();
}

void GeneticProgramming::chooseParents(Island& island, std::span<const double> losses,
                                       std::span<const Scaling> scalings) const {
    std::vector<std::pair<double, int>> ranking;
    for (int index = island.first; index < island.first + island.count; ++index) {
        const std::size_t nodes = programs_[index].size() + scalings[index].nodes();
        const double loss = std::isnan(losses[index]) ? HUGE_VAL : losses[index];
        ranking.emplace_back(pricedLoss(loss, nodePrice * nodes, roundingLoss_), index);
    }
    std::ranges::sort(ranking);

    island.parents.clear();
    std::array<bool, limits::programNodes + 1> sizeTaken{};
    std::vector<double> seen;
    for (const auto& [priced, index] : ranking) {
        // Equal losses mean equal outputs, and the smallest of such programs came first.
        const auto isTwin = [loss = losses[index]](double other) {
            return std::abs(loss - other) <= 1e-6 * other;
        };
        if (std::ranges::any_of(seen, isTwin) ||
            std::exchange(sizeTaken[programs_[index].size()], true))
            continue;
        seen.push_back(losses[index]);
        island.parents.push_back({programs_[index], scalings[index]});
        if (std::ssize(island.parents) * survivorShare >= island.count)
            break;
    }
}

Program GeneticProgramming::drawParent(const Island& island, const Front& front,
                                       SplitMix& random) const {
    if (random.chance(island.first == 0 ? fromFrontAtHome : fromFrontAbroad))
        return random.pick(front).program;
    int rank = random.below(island.parents.size());
    for (int round = 1; round < options_.tournamentSize; ++round)
        rank = std::min(rank, random.below(island.parents.size()));
    const auto& [program, scaling] = island.parents[rank];
    // With its scaling, a program is in the target's units and can be compared with its inputs.
    return random.chance(0.5) ? withScaling(program, scaling) : program;
}

Program GeneticProgramming::breed(const Island& island, const Front& front,
                                  SplitMix& random) const {
    const Program parent = drawParent(island, front, random);
    for (int tries = 0; tries < 4; ++tries) {
        // A donor of any rank, since the small ones are the building blocks.
        const auto& [program, scaling] = random.pick(island.parents);
        const Program donor = withScaling(program, random.chance(0.5) ? scaling : Scaling());
        Program child = random.chance(options_.crossoverRate)
                            ? crossover(parent, donor, random)
                            : mutate(parent, donor, grower_, random);
        while (random.chance(0.25))
            child = mutate(child, donor, grower_, random);
        child = admitted(child);
        if (!child.empty() && child != parent)
            return child;
    }
    return ramped(random.below(6), random);
}

void GeneticProgramming::tell(std::span<const double> losses, std::span<const Scaling> scalings,
                              const Front& front) {
    ++generation_;
    const std::uint64_t seed = seeds_.bits();
    tbb::parallel_for(0, static_cast<int>(islands_.size()), [&](int number) {
        Island& island = islands_[number];
        chooseParents(island, losses, scalings);
        const bool renewed =
            number > 0 && generation_ % renewalGenerations == 0 &&
            number - 1 == generation_ / renewalGenerations % (std::ssize(islands_) - 1);
        constexpr int worthAThread = 16;
        tbb::parallel_for(tbb::blocked_range(0, island.count, worthAThread), [&](const auto& part) {
            for (int place = part.begin(); place < part.end(); ++place) {
                SplitMix random(SplitMix(seed + island.first + place).bits());
                Program& program = programs_[island.first + place];
                if (renewed)
                    program = ramped(place, random);
                else
                    program = place < std::ssize(island.parents) ? island.parents[place].program
                                                                 : breed(island, front, random);
            }
        });
    });
}

} // namespace evofilter
