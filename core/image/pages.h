// Stacks: images of several pages, such as a microscope's slices and frames.
#pragma once

#include "core/image/image.h"

#include <functional>

namespace evofilter {

/// Each on its own. An image that is no stack is its only page.
std::vector<Image> pagesOf(Image image);
/// The way back.
Image stackOf(std::vector<Image> pages);
Image firstPage(Image image);

/// The stack of what `change` makes of each page.
Image withEachPage(const Image& image, const std::function<Image(const Image&)>& change);

} // namespace evofilter
