// Makes an input like the images that a filter was trained on, or refuses it.
#pragma once

#include "core/filter/filter.h"
#include "core/filter/input_scale.h"
#include "core/image/image.h"

namespace evofilter {

/// All pages, with the filter's bands in its order, and on its scale. Throws an Error that names
/// the cause and the flag that settles it if they look like others, and the filter would care.
Image conformed(const Filter& filter, Image image, const InputScale& scale = {});

/// The wavelengths and the names of its bands, as a filter remembers them.
SourceTraits bandTraitsOf(const Image& image);

/// With those bands in that order, as far as the image says which its own are. Throws an Error if
/// it lacks one of the wavelengths.
Image withBandsLike(const SourceTraits& traits, const Image& image);

/// Turned upside down if its rows do not meet those of an image whose file has them in `rows`.
Filter inRowOrder(Filter filter, RowOrder rows);

/// Whether the filter reads one plane at a time, and so can run on any number of bands.
bool runsBandByBand(const Filter& filter);

} // namespace evofilter
