// Small spectral cubes whose number of materials is known.
#pragma once

#include "core/image/image.h"

#include <opencv2/core.hpp>

namespace evofilter::test {

/// 80 x 60 floats: random spectra up to 1000, in upright stripes of equal width, and white noise.
inline Image stripedCube(int materials, int bands = 24, double noise = 2) {
    cv::RNG random(7);
    Image cube{.name = "cube"};
    for (int band = 0; band < bands; ++band) {
        cv::Mat1f plane(60, 80);
        random.fill(plane, cv::RNG::NORMAL, 0, noise);
        for (int material = 0; material < materials; ++material)
            plane.colRange(80 * material / materials, 80 * (material + 1) / materials) +=
                random.uniform(0.0, 1000.0);
        cube.planes.push_back(plane);
    }
    return cube;
}

} // namespace evofilter::test
