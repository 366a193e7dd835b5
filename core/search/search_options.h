// The choices of optimiser and of where it starts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace evofilter {

enum class SearchKind : std::uint8_t { Ga, Classic, CmaEs };
enum class Start : std::uint8_t { LeastSquares, Random, Mixed };

constexpr auto names(SearchKind /*tag*/) {
    return std::to_array<std::string_view>({"ga", "classic", "cma-es"});
}
constexpr auto names(Start /*tag*/) {
    return std::to_array<std::string_view>({"least-squares", "random", "mixed"});
}

} // namespace evofilter
