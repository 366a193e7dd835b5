// Cuts a cube into the runs of pixels from which the engines add up its moments.
#pragma once

#include "core/image/image.h"

namespace evofilter {

inline constexpr int chunkPixels = 256;

int chunksOf(const Image& cube);

/// Writes a row of chunkPixels samples for each band to `out`, in the cube's own sample type.
/// Returns how many of the pixels are visible and known in every band. All others, like those
/// beyond the cube's end, become 0 in every band, so that they add nothing to any moment.
int copyChunk(const Image& cube, int chunk, void* out);

} // namespace evofilter
