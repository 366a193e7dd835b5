// A mosaic of textures that brightness cannot tell apart, and a few strokes that label them.
#pragma once

#include "core/image/image.h"

namespace evofilter {

/// The target is transparent but for the strokes.
ImagePair drawMosaic();

/// The true class of every pixel, from 1 to 4.
cv::Mat1b mosaicClasses();

} // namespace evofilter
