// Pictures and masks for tests, and OpenCV as the judge of what a mask does.
#include "tests/support/pictures.h"

#include <opencv2/imgproc.hpp>

namespace evofilter::test {

cv::Mat photo(cv::Size size, int seed) {
    cv::RNG random(seed);
    cv::Mat picture(size, CV_32F, cv::Scalar(0.5));
    for (int disc = 0; disc < 20 + size.area() / 100; ++disc) {
        const cv::Point centre(random.uniform(0, size.width), random.uniform(0, size.height));
        const int radius = static_cast<int>(2 / std::sqrt(random.uniform(0.004, 1.0)));
        cv::circle(picture, centre, radius, cv::Scalar(random.uniform(0.08, 0.92)), cv::FILLED);
    }
    cv::GaussianBlur(picture, picture, {}, 0.8);
    cv::Mat grain(size, CV_32F);
    random.fill(grain, cv::RNG::NORMAL, 0, 0.006);
    return picture + grain;
}

Image photoImage(cv::Size size, Depth depth, int channels, int seed) {
    Image image{.name = "photo"};
    const cv::Mat brightness = photo(size, seed);
    for (int channel = 1; channel <= channels; ++channel) {
        const cv::Mat plane =
            channels == 1 ? brightness : 0.6 * brightness + 0.4 * photo(size, 100 * seed + channel);
        plane.convertTo(image.planes.emplace_back(), matType(depth), nominalScale(depth));
    }
    return image;
}

Mask randomMask(MaskSize size, int seed, double gain, double bias) {
    Mask mask{size, std::vector<double>(size.taps()), bias};
    cv::Mat weights(mask.weights);
    cv::RNG(seed).fill(weights, cv::RNG::NORMAL, 0, 0.5 / std::sqrt(size.taps()));
    mask.weights[size.taps() / 2] += gain - cv::sum(weights)[0];
    return mask;
}

int openCvBorder(Border border) {
    constexpr std::array borders{cv::BORDER_REFLECT_101, cv::BORDER_REFLECT, cv::BORDER_REPLICATE,
                                 cv::BORDER_WRAP, cv::BORDER_CONSTANT};
    return borders.at(static_cast<std::size_t>(border));
}

cv::Mat correlated(const cv::Mat& plane, const Mask& mask, Border border) {
    // filter2D does not wrap, so the border is made first.
    const cv::Point reach(mask.size.width / 2, mask.size.height / 2);
    cv::Mat values;
    plane.convertTo(values, CV_64F);
    cv::Mat padded;
    cv::copyMakeBorder(values, padded, reach.y, reach.y, reach.x, reach.x, openCvBorder(border));
    cv::filter2D(padded, values, CV_64F, cv::Mat(mask.weights).reshape(1, mask.size.height),
                 {-1, -1}, mask.bias);
    return values(cv::Rect(reach, plane.size())).clone();
}

Image filtered(const Image& image, const Mask& mask, Border border) {
    Image result{.name = "filtered"};
    for (const cv::Mat& plane : image.planes)
        correlated(plane, mask, border).convertTo(result.planes.emplace_back(), plane.type());
    return result;
}

double weightError(const Mask& a, const Mask& b) {
    if (a.size != b.size || a.weights.size() != b.weights.size())
        return INFINITY;
    return cv::norm(a.weights, b.weights, cv::NORM_INF);
}

double sampleError(const Image& a, const Image& b) {
    if (a.channels() != b.channels() || a.size() != b.size() || a.depth() != b.depth())
        return INFINITY;
    double largest = 0;
    for (int channel = 0; channel < a.channels(); ++channel)
        largest = std::max(largest, cv::norm(a.planes[channel], b.planes[channel], cv::NORM_INF));
    return largest;
}

} // namespace evofilter::test
