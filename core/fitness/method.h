// The ways of dividing the scoring of a generation among threads.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <string_view>

namespace evofilter {

/// The four GPU methods are those of Akgün and Erdoğmuş (2015), as docs/performance.md reads them.
enum class Method : std::uint8_t {
    Auto,
    SubImages,
    Direct,
    PopulationBased,
    BlockBased,
    /// One CPU thread, one pixel and one candidate at a time.
    Sequential,
};

constexpr auto names(Method /*tag*/) {
    return arrayOf<std::string_view>({"auto", "sbm", "dm", "pbm", "bbm", "sequential"});
}

constexpr bool needsGpu(Method method) {
    return method == Method::Direct || method == Method::PopulationBased ||
           method == Method::BlockBased;
}

} // namespace evofilter
