// Weighted sums of planes, with the widest vectors that the CPU has.
#include "core/base/error.h"
#include "core/base/simd.h"
#include "core/cpu/derive.h"
#include "core/image/image.h"

#include <tbb/parallel_for.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/mix.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/register_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

/// The pixels of a row whose inputs are staged together.
constexpr int run = 256;

template <int Count>
void mixOutputs(const Mix& mix, std::size_t first, const float* inputs, int pixels,
                float* outputs) {
    using Block = RegisterBlock<float, Count, HWY_MAX_BYTES == 64 || Count == 1 ? 4 : 2>;
    const typename Block::Tag d;
    const std::ptrdiff_t count = std::ssize(mix.inputs);
    for (int x = 0; x < pixels; x += Block::columns) {
        Block block;
        block.fill(&mix.biases[first], 1);
        for (int input = 0; input < count; ++input)
            block.addOuterProduct(&mix.weights[first * count + input], count,
                                  inputs + input * run + x);
        for (int output = 0; output < Count; ++output) {
            for (int v = 0; v < Block::columns / Block::lanes; ++v) {
                const auto sum = block.sums[output][v];
                hn::StoreU(mix.activation == Activation::None
                               ? sum
                               : hn::IfThenZeroElse(hn::Lt(sum, hn::Zero(d)), sum),
                           d, outputs + (first + output) * run + x + v * Block::lanes);
            }
        }
    }
}

void mixRows(const Mix& mix, std::span<const PlaneView> views, cv::Range rows,
             std::span<cv::Mat> planes) {
    constexpr int together = 4;
    std::vector<float> inputs(views.size() * run);
    std::vector<float> outputs(planes.size() * run);
    for (int y = rows.start; y < rows.end; ++y) {
        for (int x = 0; x < planes.front().cols; x += run) {
            const int pixels = std::min(run, planes.front().cols - x);
            for (std::size_t input = 0; input < views.size(); ++input)
                evofilter::readWindow(views[input], {x, y, pixels, 1}, {}, &inputs[input * run],
                                      run);
            std::size_t output = 0;
            for (; output + together <= planes.size(); output += together)
                mixOutputs<together>(mix, output, inputs.data(), pixels, outputs.data());
            for (; output < planes.size(); ++output)
                mixOutputs<1>(mix, output, inputs.data(), pixels, outputs.data());
            for (output = 0; output < planes.size(); ++output)
                std::copy_n(&outputs[output * run], pixels, planes[output].ptr<float>(y) + x);
        }
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(mixRows);

std::vector<cv::Mat> derive(const Mix& mix, std::span<const Plane> planes,
                            const std::stop_token& stop) {
    std::vector<PlaneView> views;
    views.reserve(mix.inputs.size());
    for (const int input : mix.inputs)
        views.push_back(planes[input].view());
    const cv::Size size = planes.front().samples.size();
    std::vector<cv::Mat> outputs(mix.biases.size());
    std::ranges::generate(outputs, [&] { return allocatePlane(size, Depth::Float32); });
    tbb::parallel_for(tbb::blocked_range(0, size.height, 8), [&](const auto& rows) {
        if (!stop.stop_requested())
            HWY_DYNAMIC_DISPATCH(mixRows)(mix, views, {rows.begin(), rows.end()}, outputs);
    });
    throwIfStopped(stop);
    return outputs;
}

} // namespace evofilter
#endif
