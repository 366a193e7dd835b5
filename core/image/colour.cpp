// The way between sRGB's stored values and linear light.
#include "core/image/colour.h"

#include "core/image/image.h"

#include <tbb/parallel_for.h>

#include <cmath>

namespace evofilter {
namespace {

template <typename Real>
Real storedFrom(Real linear) {
    return linear <= Real(0.0031308) ? Real(12.92) * linear
                                     : Real(1.055) * std::pow(linear, Real(1 / 2.4)) - Real(0.055);
}

template <typename In, typename Out>
cv::Mat mapped(const cv::Mat& in, auto map) {
    cv::Mat_<Out> out(in.size());
    tbb::parallel_for(0, in.rows, [&](int y) {
        std::transform(in.ptr<In>(y), in.ptr<In>(y) + in.cols, out[y], map);
    });
    return out;
}

} // namespace

double toLinear(double stored) {
    return stored <= 0.04045 ? stored / 12.92 : std::pow((stored + 0.055) / 1.055, 2.4);
}

cv::Mat toLinear(const cv::Mat& samples, double scale) {
    const auto light = [=](double sample) { return static_cast<float>(toLinear(sample / scale)); };
    return withSampleType(depthOf(samples), [&]<typename Sample>(Sample) {
        if constexpr (std::is_integral_v<Sample>) {
            std::vector<float> table(std::numeric_limits<Sample>::max() + 1);
            if (samples.total() > table.size()) {
                for (std::size_t sample = 0; sample < table.size(); ++sample)
                    table[sample] = light(static_cast<double>(sample));
                return mapped<Sample, float>(samples, [&](Sample sample) { return table[sample]; });
            }
        }
        return mapped<Sample, float>(samples, light);
    });
}

cv::Mat toStored(const cv::Mat& light, int type, double scale) {
    cv::Mat samples;
    mapped<float, float>(light, storedFrom<float>).convertTo(samples, type, scale);
    return samples;
}

} // namespace evofilter
