// The pixels that programs are scored on, and the interface that scores them.
#pragma once

#include "core/fitness/engine.h"
#include "core/fitness/problem.h"
#include "core/program/scaling.h"
#include "core/program/swatch_layout.h"

#include <opencv2/core/mat.hpp>

namespace evofilter {

/// What scoring needs to know of a set, as plain data.
struct SwatchModel {
    SwatchLayout layout{};
    /// Only its loss, clip limits and data range count.
    Model output{};
    /// Scalings are fitted to the targets between these, since a clipped one misleads.
    float fitAbove = -std::numeric_limits<float>::infinity();
    float fitBelow = std::numeric_limits<float>::infinity();
    /// No input's magnitude is larger.
    float inputBound = 1;
};

/// For SSIM, a swatch has this many rows, and only pixels whose window lies inside have weight.
inline constexpr int ssimSwatchRows = 32;

struct SwatchSet {
    SwatchModel model{};
    /// One to a row, shuffled so that any range of them is a fair sample.
    cv::Mat1f swatches{};
    /// The summed pixel weight of the swatches before each one, and lastly of all.
    std::vector<double> weightBefore{0};

    [[nodiscard]] TileRange all() const { return {0, swatches.rows}; }
    [[nodiscard]] double weight(TileRange range) const {
        return weightBefore[range.first + range.count] - weightBefore[range.first];
    }
};

/// Each call that takes a stop token throws Cancelled when stopped.
class ProgramScorer {
public:
    virtual ~ProgramScorer() = default;

    /// Compiles the batch that the other calls work on. Its inputs must be in the set's layout.
    virtual void load(std::span<const Program> programs) = 0;
    /// Writes each program's ScalingSums, one after another.
    virtual void measure(TileRange swatches, std::span<double> sums,
                         const std::stop_token& stop) = 0;
    /// Writes each scaled and clamped program's loss, summed over the pixels.
    virtual void score(std::span<const Scaling> scalings, TileRange swatches,
                       std::span<double> sums, const std::stop_token& stop) = 0;
};

} // namespace evofilter
