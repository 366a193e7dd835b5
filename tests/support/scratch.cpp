// What tests of files and messages share.
#include "tests/support/scratch.h"

#include <opencv2/core.hpp>

namespace evofilter::test {

int ScratchFolder::entries() const {
    return static_cast<int>(std::distance(std::filesystem::directory_iterator(path()), {}));
}

Image noiseImage(cv::Size size, int channels, Depth depth, bool alpha) {
    cv::RNG random(1);
    const auto noise = [&](double low, double high) {
        cv::Mat plane(size, matType(depth));
        random.fill(plane, cv::RNG::UNIFORM, low, high);
        return plane;
    };
    Image image;
    for (int channel = 0; channel < channels; ++channel)
        image.planes.push_back(depth == Depth::Float32 ? noise(-3, 900)
                                                       : noise(0, nominalScale(depth) + 1));
    if (alpha)
        image.alpha = noise(nominalScale(depth) / 255, nominalScale(depth));
    return image;
}

double largestDifference(const Image& a, const Image& b) {
    if (describe(a) != describe(b))
        return std::numeric_limits<double>::infinity();
    double largest = a.alpha.empty() ? 0 : cv::norm(a.alpha, b.alpha, cv::NORM_INF);
    for (int channel = 0; channel < a.channels(); ++channel)
        largest = std::max(largest, cv::norm(a.planes[channel], b.planes[channel], cv::NORM_INF));
    return largest;
}

} // namespace evofilter::test
