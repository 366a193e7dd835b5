// EXIF orientation: how a camera's stored pixels must be turned to stand upright.
#pragma once

#include "core/image/image.h"

#include <string_view>

namespace evofilter {

/// `exif` is an EXIF block or a whole TIFF file. Without a valid orientation in it, the image is
/// upright as it is.
Image upright(Image image, std::string_view exif);

} // namespace evofilter
