// The masks that a search may choose among.
#pragma once

#include "core/fitness/problem.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

/// The bias comes first and then the taps from the centre outwards, so that where the images
/// leave a choice, the fit is a compact mask.
Subspace maskSpace(const Model& model);

} // namespace evofilter
