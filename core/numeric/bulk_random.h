// Seeded random numbers in bulk. A generation needs tens of thousands within a few microseconds.
#pragma once

#include <cstdint>
#include <random>
#include <span>

namespace evofilter {

/// A seed gives the same numbers on every machine.
class BulkRandom {
public:
    explicit BulkRandom(std::uint64_t seed) : keys_(seed) {}

    /// In [0, 1).
    void fillUniform(std::span<float> out);
    /// Bell-shaped with mean 0 and deviation 1: the sum of four uniform numbers, so within 3.5.
    void fillNormal(std::span<float> out);
    /// In [0, count).
    int below(int count) { return static_cast<int>(keys_() % static_cast<std::uint64_t>(count)); }

private:
    std::mt19937_64 keys_;
};

/// Mixes the bits of a number so that consecutive ones look independent (Wellons' lowbias32).
constexpr std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * 0x7feb352dU;
    x = (x ^ (x >> 15U)) * 0x846ca68bU;
    return x ^ (x >> 16U);
}

} // namespace evofilter
