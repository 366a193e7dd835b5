// An image's texture maps, as an image of their own.
#pragma once

#include "core/channels/texture_options.h"
#include "core/filter/input_scale.h"
#include "core/fitness/engine.h"
#include "core/image/image.h"

namespace evofilter {

/// One band, counted from 1; or for 0, the grey or the luma. It has the image's depth and place,
/// and its unknown pixels are transparent. Throws an Error if there is no such band.
Image textureSource(const Image& image, int band, const Engine& engine);

/// 0 to 255 for 8 bits. Deeper images seldom fill their depth, so it is that of the known samples
/// of all pages, but for a few that lie far beyond the others.
SampleRange defaultRange(const Image& source);

/// For each page, a named float band for each feature, with the source's context. It is NaN where
/// the pixel, or over a quarter of its window, is hidden. `range` takes the place of the options'
/// own.
Image textureMaps(const Image& source, TextureOptions options, SampleRange range,
                  const Engine& engine, const std::stop_token& stop);

} // namespace evofilter
