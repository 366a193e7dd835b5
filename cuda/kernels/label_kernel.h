// The GPU's kernel for classifiers.
#pragma once

#include "core/fitness/label_set.h"
#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

/// `sums` has a row for each tile, and LabelModel::sums columns for each candidate.
void launchLabelKernel(const LabelModel& model, const float* tiles, const float* candidates,
                       const PartialSums& sums, const Stream& stream);

} // namespace evofilter::cuda
