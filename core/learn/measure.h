// Measures a filter's scores on the very pixels that `apply` writes.
#pragma once

#include "core/filter/filter.h"
#include "core/filter/scores.h"
#include "core/fitness/loss.h"
#include "core/image/image.h"

#include <span>
#include <stop_token>

namespace evofilter {

/// Over the pixels that take part in training. PSNR's peak is the target's upper clip limit, or
/// for a float target the span of its values. SSIM is measured only if it is the `loss`: over the
/// whole windows of each channel, with the span of the clip limits or of those values as its range.
Scores measureScores(const Filter& filter, std::span<const ImagePair> pairs,
                     const std::stop_token& stop, Loss loss = Loss::Mae);

/// The summed absolute error of the pixels that the border rule affects, under each rule in turn.
std::vector<double> errorsAtEdges(Filter filter, std::span<const ImagePair> pairs,
                                  const std::stop_token& stop);

} // namespace evofilter
