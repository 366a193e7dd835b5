// Makes an array whose length the compiler counts.
#pragma once

#include <array>
#include <utility>

namespace evofilter {

/// Stands in for std::to_array, which nvcc 12.0 to 12.6 cannot evaluate at compile time.
template <typename Item, std::size_t Count>
constexpr std::array<Item, Count> arrayOf(const Item (&items)[Count]) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array<Item, Count>{items[Index]...};
    }(std::make_index_sequence<Count>());
}

} // namespace evofilter
