// Fixed lists of comparisons that sort: Batcher's merge exchange (Knuth, algorithm 5.2.2M).
#pragma once

#include <array>
#include <bit>
#include <utility>

namespace evofilter {

constexpr void forEachComparison(unsigned count, auto use) {
    const unsigned top = std::bit_ceil(count) / 2;
    for (unsigned p = top; p > 0; p /= 2)
        for (unsigned q = 2 * top, r = 0, distance = p; q > p; q /= 2, r = p, distance = q - p)
            for (unsigned i = 0; i + distance < count; ++i)
                if ((i & p) == r)
                    use(i, i + distance);
}

/// Putting the values at each pair of places in order, one pair after another, sorts them all.
template <int Count>
constexpr auto sortingNetwork() {
    constexpr int length = [] {
        int comparisons = 0;
        forEachComparison(Count, [&](int, int) { ++comparisons; });
        return comparisons;
    }();
    std::array<std::pair<int, int>, length> network;
    auto* next = network.data();
    forEachComparison(Count, [&](int low, int high) { *next++ = {low, high}; });
    return network;
}

} // namespace evofilter
