// Texture maps on the CPU.
#include "core/base/error.h"
#include "core/cpu/derive.h"

namespace evofilter {

std::vector<cv::Mat> derive(const Texture& /*texture*/, std::span<const Plane> /*planes*/,
                            const std::stop_token& /*stop*/) {
    throw Error("This build has no texture maps.");
}

} // namespace evofilter
