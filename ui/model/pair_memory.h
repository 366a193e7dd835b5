// How much memory the images of earlier pairs take.
#pragma once

#include "ui/model/pair_entry.h"

#include <span>

namespace evofilter::ui {

/// Of the samples that `these` hold and `others` do not.
std::size_t bytesOnlyIn(std::span<const PairEntry> these, std::span<const PairEntry> others);

} // namespace evofilter::ui
