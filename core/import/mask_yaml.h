// The arguments of cv::filter2D in YAML, as cv::FileStorage writes them.
#pragma once

#include "core/import/mask_text.h"

namespace evofilter {

/// OpenCV's number for each of our borders. Its filter2D refuses that for wrap.
inline constexpr std::array openCvBorders{4, 2, 1, 3, 0};

/// Takes the matrix named `kernel`, or the only one; `delta`, `borderType` and `anchor`; and the
/// comments of mask text.
MaskText parseMaskYaml(std::string_view text);

} // namespace evofilter
