// Smoothed planes and their derivatives, with the widest vectors that the CPU has.
#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/base/simd.h"
#include "core/cpu/derive.h"
#include "core/image/image.h"

#include <tbb/parallel_for.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/scales.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

#include "core/channels/scale_formulas.inc"

constexpr int together = 4;

/// Each of `out`, whose width is whole groups of vectors, is the taps' sum over `in`, `step` apart.
void smooth(const cv::Mat1f& in, std::span<const float> taps, std::size_t step, cv::Mat1f& out) {
    for (int y = 0; y < out.rows; ++y) {
        for (int x = 0; x < out.cols; x += together * lanes) {
            Vector sums[together];
            std::fill_n(sums, together, hn::Zero(d));
            const float* values = in[y] + x;
            for (const float tap : taps) {
                EVOFILTER_UNROLL
                for (int i = 0; i < together; ++i)
                    sums[i] =
                        hn::MulAdd(hn::Set(d, tap), hn::LoadU(d, values + i * lanes), sums[i]);
                values += step;
            }
            for (int i = 0; i < together; ++i)
                hn::StoreU(sums[i], d, out[y] + x + i * lanes);
        }
    }
}

/// Smoothing a reflected plane gives a reflected one, so the window is simply read one wider.
HWY_FLATTEN void fillScale(const PlaneView& plane, double sigma, cv::Rect block,
                           std::span<cv::Mat> outputs) {
    const std::vector<float> taps = gaussianTaps(sigma);
    const int reach = static_cast<int>(taps.size() / 2);
    cv::Mat1f smoothed(block.height + 2,
                       roundUp(roundUp(block.width, lanes) + 2, together * lanes));
    cv::Mat1f across(smoothed.rows + 2 * reach, smoothed.cols);
    cv::Mat1f window(across.rows, across.cols + 2 * reach, 0.0F);
    evofilter::readWindow(
        plane, {block.x - 1 - reach, block.y - 1 - reach, block.width + 2 + 2 * reach, window.rows},
        Border::Reflect101, window[0], window.cols);
    smooth(window, taps, 1, across);
    smooth(across, taps, across.cols, smoothed);

    cv::Mat1f rows(scaleFeatures, smoothed.cols);
    for (int y = 0; y < block.height; ++y) {
        for (int x = 0; x < block.width; x += lanes) {
            Vector features[scaleFeatures];
            findScaleFeatures(
                [&](int dx, int dy)
                    HWY_ATTR { return hn::LoadU(d, smoothed[y + 1 + dy] + x + 1 + dx); },
                static_cast<float>(sigma), features);
            for (int i = 0; i < scaleFeatures; ++i)
                hn::StoreU(features[i], d, rows[i] + x);
        }
        for (int i = 0; i < scaleFeatures; ++i)
            std::copy_n(rows[i], block.width, outputs[i].ptr<float>(block.y + y) + block.x);
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(fillScale);

std::vector<cv::Mat> derive(const Scales& scales, std::span<const Plane> planes,
                            const std::stop_token& stop) {
    const cv::Size size = planes.front().samples.size();
    std::vector<cv::Mat> outputs(planesOf(scales));
    std::ranges::generate(outputs, [&] { return allocatePlane(size, Depth::Float32); });

    // With the columns that its differences need, a block is whole groups of any vectors.
    const cv::Size block(368, 128);
    const int across = divideUp(size.width, block.width);
    const int blocks = across * divideUp(size.height, block.height);
    const int sigmas = static_cast<int>(scales.sigmas.size());
    constexpr int features = Scales::features.size();
    tbb::parallel_for(0, blocks * planesOf(scales) / features, [&](int job) {
        const int scale = job / blocks;
        const cv::Point corner(job % blocks % across * block.width,
                               job % blocks / across * block.height);
        if (!stop.stop_requested())
            HWY_DYNAMIC_DISPATCH(fillScale)(planes[scales.inputs[scale / sigmas]].view(),
                                            scales.sigmas[scale % sigmas],
                                            cv::Rect(corner, block) & cv::Rect({}, size),
                                            std::span(outputs).subspan(scale * features, features));
    });
    throwIfStopped(stop);
    return outputs;
}

} // namespace evofilter
#endif
