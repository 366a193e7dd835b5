// What a camera says of a picture: how it must be turned, and the tags that an output keeps.
#pragma once

#include "core/image/codecs.h"

namespace evofilter {

/// Turns a decoder's pixels as Metadata::orientation says.
Image upright(Image image);

/// With the orientation and the tags in `exif`, which is an EXIF block or a whole TIFF file. Tags
/// that cannot be understood cost no pixels, and are passed over.
Image withExif(Image image, std::string_view exif, Context context = {});

/// A JPEG, WebP or TIFF file with the image's EXIF and colour profile in it.
codecs::Encoded tagged(codecs::Encoded file, const Image& image);

} // namespace evofilter
