// EXIF orientation: how a camera's stored pixels must be turned to stand upright.
#pragma once

#include "core/image/image.h"

#include <string_view>

namespace evofilter {

/// The orientation tag, 1 to 8, of a TIFF file or of an EXIF block, which has the same layout.
/// Without a valid tag it is 1: upright as stored.
int exifOrientation(std::string_view tiff);

Image upright(Image image, int orientation);

} // namespace evofilter
