// A cube's moments on the CPU.
#pragma once

#include "core/channels/band_moments.h"
#include "core/image/image.h"

#include <stop_token>

namespace evofilter {

BandMoments bandMomentsOnCpu(const Image& cube, const std::stop_token& stop);

} // namespace evofilter
