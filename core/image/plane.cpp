// A plane of samples together with its scale, and the reading of windows from it.
#include "core/image/plane.h"

#include "core/base/simd.h"
#include "core/image/image.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/plane.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <typename Sample>
HWY_INLINE void convertRow(const Sample* in, int count, float gain, float* out) {
    const hn::ScalableTag<float> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    if (count < lanes) {
        for (int x = 0; x < count; ++x)
            out[x] = gain * static_cast<float>(in[x]);
        return;
    }
    for (int start = 0; start < count; start += lanes) {
        const int x = std::min(start, count - lanes); // the last vector overlaps the one before
        const auto samples = hn::LoadU(hn::Rebind<Sample, decltype(d)>(), in + x);
        hn::Vec<decltype(d)> values;
        if constexpr (std::is_same_v<Sample, float>)
            values = samples;
        else
            values = hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<decltype(d)>(), samples));
        hn::StoreU(hn::Mul(values, hn::Set(d, gain)), d, out + x);
    }
}

template <typename Sample>
void readRows(const PlaneView& plane, cv::Rect window, Border border, float* out, int pitch) {
    const int firstInside = std::clamp(-window.x, 0, window.width);
    const int endInside = std::clamp(plane.width - window.x, firstInside, window.width);
    for (int row = 0; row < window.height; ++row, out += pitch) {
        const int y = borderIndex(window.y + row, plane.height, border);
        if (y < 0) {
            std::fill_n(out, window.width, 0.0F);
            continue;
        }
        for (int x = 0; x < firstInside; ++x)
            out[x] = plane.at(window.x + x, y, border);
        convertRow(plane.row<Sample>(y) + window.x + firstInside, endInside - firstInside,
                   plane.gain, out + firstInside);
        for (int x = endInside; x < window.width; ++x)
            out[x] = plane.at(window.x + x, y, border);
    }
}

void readWindow(const PlaneView& plane, cv::Rect window, Border border, float* out, int pitch) {
    withSampleType(plane.depth,
                   [&](auto zero) { readRows<decltype(zero)>(plane, window, border, out, pitch); });
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(readWindow);

void readWindow(const PlaneView& plane, cv::Rect window, Border border, float* out, int pitch) {
    HWY_DYNAMIC_DISPATCH(readWindow)(plane, window, border, out, pitch);
}

cv::Mat Plane::values() const {
    if (depthOf(samples) == Depth::Float32 && scale == 1)
        return samples;
    cv::Mat floats;
    samples.convertTo(floats, CV_32F, 1 / scale);
    return floats;
}

PlaneView Plane::view() const {
    if (empty())
        return {};
    return {.data = samples.data,
            .width = samples.cols,
            .height = samples.rows,
            .pitch = static_cast<int>(samples.step1()),
            .depth = depthOf(samples),
            .gain = static_cast<float>(1 / scale)};
}

} // namespace evofilter
#endif
