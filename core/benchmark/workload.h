// What a benchmark times, and what it finds.
#pragma once

#include "core/settings/settings.h"

#include <opencv2/core/types.hpp>

namespace evofilter {

/// Random pixels and random masks or trees. Every candidate is run on every pixel.
struct Workload {
    cv::Size image{512, 512};
    /// For trees, the neighbourhood that they read.
    MaskSize mask{5, 5};
    int population = 256;
    /// The channels share one mask.
    int channels = 1;
    Depth depth = Depth::UInt8;
    Loss loss = Loss::Mae;
    ModelKind model = ModelKind::Masks;

    /// The pixels that are left out along each edge, where no whole window fits.
    [[nodiscard]] int margin() const { return loss == Loss::Ssim ? ssimReach : 0; }
    /// Each channel of a pixel counts.
    [[nodiscard]] double pixels() const {
        return 1.0 * (image.width - 2 * margin()) * (image.height - 2 * margin()) * channels;
    }
    [[nodiscard]] double evaluations() const { return population * pixels(); }
    bool operator==(const Workload&) const = default;
};

struct Timing {
    /// A result whose error is larger than this is wrong.
    static constexpr double tolerance = 1e-3;

    /// The median time of one generation, or of applying one filter.
    double seconds = 0;
    /// Fewer than the population where a generation would keep the CPU too long; the time is then
    /// scaled up.
    int timedCandidates = 0;
    /// The largest difference from the reference: of a loss, relative to it; of a pixel, relative
    /// to white.
    double error = 0;
    /// For programs: the nodes that a generation scores, once for each pixel.
    double nodes = 0;
    /// For whole generations: the rate of scoring alone, on the same population.
    std::optional<double> kernelNodesPerSecond{};

    [[nodiscard]] double nodesPerSecond() const { return nodes / seconds; }
};

} // namespace evofilter
