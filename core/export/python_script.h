// What the Python scripts of masks and of programs have in common.
#pragma once

#include "core/base/names.h"
#include "core/image/value_range.h"

#include <fmt/core.h>

namespace evofilter {

/// The sample value of `image` that the filter sees as 1; see inputScale.
inline std::string whiteInPython(const ValueRange& source) {
    return fmt::format(
        R"({} if image.dtype == np.{} else {{"uint8": 255, "uint16": 65535}}.get(image.dtype.name, 1))",
        source.scale, nameOf(source.depth));
}

/// Runs `apply` from file to file.
inline constexpr std::string_view scriptMain = R"(if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    pixels = cv2.imread(sys.argv[1], cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR)
    if pixels is None:
        sys.exit(f"Cannot read {sys.argv[1]}")
    result = apply(np.atleast_3d(pixels)[..., ::-1])[..., ::-1]
    # By default, OpenCV writes a float TIFF in colour with a loss.
    options = [cv2.IMWRITE_TIFF_COMPRESSION, 1] if result.dtype == np.float32 else []
    if not cv2.imwrite(sys.argv[2], result, options):
        sys.exit(f"Cannot write {sys.argv[2]}")
)";

} // namespace evofilter
