// Where, in the source, a target's pixels come from: the mask between them, measured roughly but
// quickly and over a wide area.
#pragma once

#include "core/image/image.h"

#include <optional>

namespace evofilter {

/// What of the source the target is compared with.
enum class Feature : std::uint8_t {
    Samples,
    /// For a target such as a gradient's magnitude, which no linear mask makes.
    EdgeStrength,
};

struct MaskResponse {
    /// The magnitudes of the taps that stand clear of the noise, with 0 for those between them.
    cv::Mat1f taps{};
    /// The offset from a target pixel to the source pixel that the first of them weighs.
    cv::Point corner{};
    /// The largest tap, in standard deviations of the noise.
    double clarity = 0;
    /// The energy of the taps nearby that are too faint to place, over that of these.
    double unplaced = 0;
};

/// The part of the target that lies on the source, when its first pixel lies at `offset`.
cv::Rect overlapOf(const ImagePair& pair, cv::Point offset);

/// Looks some tens of pixels around `offset`, in a few patches, so the images' size does not
/// matter. Nothing unless one compact mask stands out.
std::optional<MaskResponse> responseNear(const ImagePair& pair, cv::Point offset, Feature feature);

/// Looks everywhere, in reduced copies. Nothing unless one offset is far better than all others.
std::optional<cv::Point> roughOffset(const ImagePair& pair, Feature feature);

} // namespace evofilter
