// The first and second moments of a cube's bands: all that its virtual dimension and its principal
// components need.
#pragma once

#include <Eigen/Core>

namespace evofilter {

/// In sample values, over the pixels that are known in every band.
struct BandMoments {
    double pixels = 0;
    Eigen::VectorXd sums{};
    /// The sum of x x'.
    Eigen::MatrixXd products{};
};

} // namespace evofilter
