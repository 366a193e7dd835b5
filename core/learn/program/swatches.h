// Cuts the swatches that programs are scored on from pairs of images.
#pragma once

#include "core/fitness/swatch_set.h"
#include "core/fitness/training_set.h"
#include "core/image/image.h"

namespace evofilter {

struct SwatchSource {
    Sheet sheet;
    /// The image whose channel `output` that sheet's target is.
    Image source;
    int output = 0;
};

/// `frame` is a filter that lacks only its program. Of large images a fair sample is taken, as much
/// as fits in 256 MB.
SwatchSet cutSwatches(const Filter& frame, const Model& model, const Reaches& inputs,
                      std::span<const SwatchSource> sources, cv::Size margin,
                      const std::stop_token& stop);

} // namespace evofilter
