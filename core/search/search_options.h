// The choices of optimiser and of where it starts.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <string_view>

namespace evofilter {

enum class SearchKind : std::uint8_t { Ga, Classic, CmaEs };
enum class Start : std::uint8_t { LeastSquares, Random, Mixed };

constexpr auto names(SearchKind /*tag*/) {
    return arrayOf<std::string_view>({"ga", "classic", "cma-es"});
}
constexpr auto names(Start /*tag*/) {
    return arrayOf<std::string_view>({"least-squares", "random", "mixed"});
}

} // namespace evofilter
