// What a camera says of a picture: how it must be turned, and the tags that an output keeps.
#pragma once

#include "core/formats/codecs.h"

namespace evofilter {

/// Turns a decoder's pixels as Metadata::orientation says.
Image upright(Image image);

/// With the orientation and the tags in `exif`, which is an EXIF block or a whole TIFF file. Tags
/// that cannot be understood cost no pixels, and are passed over.
Image withExif(Image image, std::string_view exif, Context context = {});

/// A TIFF file with the tags of that EXIF block in it.
codecs::Encoded tiffWithExif(std::string_view tiff, std::string_view exif);

} // namespace evofilter
