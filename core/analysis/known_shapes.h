// The masks of well-known filters. Blurs sum to 1.
#pragma once

#include "core/filter/filter.h"

namespace evofilter::shapes {

Mask box(MaskSize size);

/// Sampled at the taps and cut off at `size`, as by cv::getGaussianKernel.
Mask gaussian(MaskSize size, double sigmaX, double sigmaY);

/// The taps within the radius.
Mask hardDisc(double radius);
/// Each tap weighs as much as the disc covers of its pixel.
Mask smoothDisc(double radius);

/// A line through the centre, one pixel thick. The angle is in degrees, anticlockwise from x.
Mask hardLine(double length, double angle);
/// Each tap weighs 1 less its distance from the line.
Mask smoothLine(double length, double angle);

struct Named {
    std::string name;
    Mask mask;
};

/// Those without a parameter: the Laplacians, the gradients and the embosses.
const std::vector<Named>& fixed();

} // namespace evofilter::shapes
