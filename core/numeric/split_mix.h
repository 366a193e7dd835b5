// Seeded random choices, one at a time. Cheap to make, so each piece of parallel work has its own.
#pragma once

#include <cstdint>
#include <utility>

namespace evofilter {

/// SplitMix64 (Steele, Lea and Flood, 2014). A seed gives the same numbers on every machine.
class SplitMix {
public:
    explicit SplitMix(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t x = state_ += 0x9e3779b97f4a7c15U;
        x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
        x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
        return x ^ (x >> 31U);
    }

    /// In [0, count).
    int below(std::uint64_t count) { return static_cast<int>((bits() >> 32U) * count >> 32U); }
    /// In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    bool chance(double probability) { return uniform() < probability; }
    const auto& pick(const auto& items) { return items[below(items.size())]; }

private:
    std::uint64_t state_;
};

/// By a SplitMix or a BulkRandom. Not std::shuffle, whose result differs between standard
/// libraries.
void shuffle(auto& items, auto&& random) {
    for (auto count = static_cast<int>(items.size()); count > 1; --count)
        std::swap(items[count - 1], items[random.below(count)]);
}

} // namespace evofilter
