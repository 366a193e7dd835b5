// The choices that shape a genetic algorithm.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <string_view>

namespace evofilter {

enum class Selection : std::uint8_t { Tournament, Roulette, Rank };
enum class Crossover : std::uint8_t { Blend, Uniform, OnePoint };

constexpr auto names(Selection /*tag*/) {
    return arrayOf<std::string_view>({"tournament", "roulette", "rank"});
}
constexpr auto names(Crossover /*tag*/) {
    return arrayOf<std::string_view>({"blend", "uniform", "one-point"});
}

struct GaOptions {
    int population = 256;
    Selection selection = Selection::Tournament;
    int tournamentSize = 8;
    Crossover crossover = Crossover::Blend;
    /// The share of children that have two parents.
    double crossoverRate = 1;
    /// The share of a child's genes that mutate.
    double mutationRate = 1;
    /// How many of the best candidates survive unchanged.
    int elites = 2;

    bool operator==(const GaOptions&) const = default;
};

} // namespace evofilter
