// What the Python scripts of masks and of programs have in common.
#pragma once

#include "core/filter/filter.h"

#include <fmt/core.h>

namespace evofilter {

/// The sample value of `image` that the filter sees as 1; see inputScale. It goes by the type's
/// name, which is the same for astropy's big-endian arrays.
inline std::string whiteInPython(const ValueRange& source) {
    const auto white = [&](Depth depth) {
        return depth == source.depth ? source.scale : nominalScale(depth);
    };
    return fmt::format(R"({{"uint8": {}, "uint16": {}}}.get(image.dtype.name, {}))",
                       white(Depth::UInt8), white(Depth::UInt16), white(Depth::Float32));
}

/// Runs `apply` from file to file. Those are pictures, so it turns them for a filter of FITS
/// arrays.
inline std::string scriptMain(const Filter& filter) {
    return fmt::format(R"(if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    pixels = cv2.imread(sys.argv[1], cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR)
    if pixels is None:
        sys.exit(f"Cannot read {{sys.argv[1]}}")
    result = apply(np.atleast_3d(pixels)[{0}, ::-1])[{0}, ::-1]
    # By default, OpenCV writes a float TIFF in colour with a loss.
    options = [cv2.IMWRITE_TIFF_COMPRESSION, 1] if result.dtype == np.float32 else []
    if not cv2.imwrite(sys.argv[2], result, options):
        sys.exit(f"Cannot write {{sys.argv[2]}}")
)",
                       filter.trainedOn.rows == RowOrder::BottomUp ? "::-1, :" : "...");
}

} // namespace evofilter
