// A cube's moments on the CPU.
#include "core/cpu/band_moments.h"

#include "core/base/error.h"

namespace evofilter {

BandMoments bandMomentsOnCpu(const Image& /*cube*/, const std::stop_token& /*stop*/) {
    throw Error("This build has no spectral components.");
}

} // namespace evofilter
