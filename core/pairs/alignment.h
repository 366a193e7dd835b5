// Notices a pair that is shifted by whole pixels or cropped, and lines it up.
#pragma once

#include "core/image/image.h"

#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace evofilter {

struct Alignment {
    /// Where in the source the target's first pixel lies.
    cv::Point offset{};
    /// How far the mask seems to reach from its centre.
    int reach = 0;

    bool operator==(const Alignment&) const = default;
};

/// Nothing if the pair is lined up already, or if it is not clear how it would be. A lopsided mask
/// and a shift can look alike; where both would do, it is taken to be the mask.
std::optional<Alignment> findMisalignment(const ImagePair& pair);

/// The same for each pair, in parallel. Throws Cancelled when stopped.
std::vector<std::optional<Alignment>> findMisalignments(std::span<const ImagePair> pairs,
                                                        const std::stop_token& stop);

/// Both images cropped to what they have in common, sharing their samples. Pixels within the mask's
/// reach of the new edges get no weight, since the target saw beyond them. The pair's own weights
/// have the size of its source, or else of its target.
ImagePair aligned(const ImagePair& pair, const Alignment& alignment);

/// A sentence, such as "The target b.png is shifted 3 pixels right and 1 up from the source a.png."
std::string describe(const ImagePair& pair, const Alignment& alignment);

} // namespace evofilter
