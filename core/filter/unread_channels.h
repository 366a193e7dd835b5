// A program need not read the channels that it was offered, and then nothing should derive them.
#pragma once

#include "core/filter/filter.h"

#include <optional>

namespace evofilter {

/// The same program on the image itself. Nothing if the filter needs its channels, or has none.
std::optional<Filter> withoutUnreadChannels(const Filter& filter);

} // namespace evofilter
