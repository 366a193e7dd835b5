// Computes the inputs of programs, with the widest vectors that the CPU has.
#include "core/apply/swatch_maker.h"

#include "core/apply/apply.h"
#include "core/base/simd.h"
#include "core/image/colour.h"
#include "core/numeric/sorting_network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/apply/swatch_maker.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

/// The compiler drops the comparisons that do not lead to the middle.
template <int Count>
HWY_INLINE Vector medianOf(Vector (&values)[Count]) {
    static constexpr auto network = sortingNetwork<Count>();
#pragma GCC unroll 400
    for (const auto& [low, high] : network)
        values[high] =
            hn::Max(std::exchange(values[low], hn::Min(values[low], values[high])), values[high]);
    return values[Count / 2];
}

template <Statistic Kind, int Side>
HWY_INLINE Vector statisticAt(const float* centre, int pitch) {
    constexpr int count = Side * Side;
    Vector values[count];
    EVOFILTER_UNROLL
    for (int y = 0; y < Side; ++y) {
        EVOFILTER_UNROLL
        for (int x = 0; x < Side; ++x)
            values[y * Side + x] = hn::LoadU(d, centre + (y - Side / 2) * pitch + x - Side / 2);
    }
    if constexpr (Kind == Statistic::Median)
        return medianOf(values);

    // Differences from the centre keep the deviation of a flat window at exactly 0.
    Vector extreme = values[0];
    Vector sum = hn::Zero(d);
    Vector squares = hn::Zero(d);
#pragma GCC unroll 49
    for (const Vector value : values) {
        extreme = Kind == Statistic::Min ? hn::Min(extreme, value) : hn::Max(extreme, value);
        const Vector difference = hn::Sub(value, values[count / 2]);
        sum = hn::Add(sum, difference);
        squares = hn::MulAdd(difference, difference, squares);
    }
    if constexpr (Kind != Statistic::Deviation)
        return extreme;
    const Vector mean = hn::Div(sum, hn::Set(d, count));
    return hn::Sqrt(hn::Abs(hn::NegMulAdd(mean, mean, hn::Div(squares, hn::Set(d, count)))));
}

template <Statistic Kind, int Side>
HWY_FLATTEN void fillRow(const float* samples, int pitch, float scale, std::span<float> row) {
    for (std::size_t x = 0; x < row.size(); x += lanes)
        hn::StoreU(hn::Div(statisticAt<Kind, Side>(samples + x, pitch), hn::Set(d, scale)), d,
                   &row[x]);
}

template <Statistic Kind>
auto rowFiller(int side) {
    if (side == 3)
        return fillRow<Kind, 3>;
    return side == 5 ? fillRow<Kind, 5> : fillRow<Kind, 7>;
}

void fillStatisticRow(const Input& input, const float* samples, int pitch, float scale,
                      std::span<float> row) {
    using enum Statistic;
    switch (input.statistic) {
    case Median: return rowFiller<Median>(input.side)(samples, pitch, scale, row);
    case Min: return rowFiller<Min>(input.side)(samples, pitch, scale, row);
    case Max: return rowFiller<Max>(input.side)(samples, pitch, scale, row);
    default: return rowFiller<Deviation>(input.side)(samples, pitch, scale, row);
    }
}

template <int Count>
HWY_INLINE void fillWeighted(const SwatchMaker::Taps& taps, const float* samples, float* out) {
    Vector sums[Count];
    std::fill_n(sums, Count, hn::Set(d, taps.bias));
    for (const auto& [place, weight] : taps.placesAndWeights) {
        EVOFILTER_UNROLL
        for (int i = 0; i < Count; ++i)
            sums[i] =
                hn::MulAdd(hn::Set(d, weight), hn::LoadU(d, samples + place + i * lanes), sums[i]);
    }
    const Vector largest = hn::Set(d, largestValue);
    EVOFILTER_UNROLL
    for (int i = 0; i < Count; ++i) {
        const Vector value = hn::Div(sums[i], hn::Set(d, taps.divisor));
        hn::StoreU(hn::Min(hn::Max(value, hn::Neg(largest)), largest), d, out + i * lanes);
    }
}

/// A row is as long as a swatch's width or its pitch.
void fillWeightedRow(const SwatchMaker::Taps& taps, const float* samples, std::span<float> row) {
    const bool wide = row.size() == SwatchLayout::pitch;
    for (std::size_t x = 0; x < row.size(); x += (wide ? 5 : 4) * lanes)
        (wide ? fillWeighted<5> : fillWeighted<4>)(taps, samples + x, &row[x]);
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(fillStatisticRow);
HWY_EXPORT(fillWeightedRow);

SwatchMaker::SwatchMaker(const Filter& filter, const Image& source, int output,
                         const SwatchLayout& layout)
    : layout_(layout),
      border_(filter.border),
      scale_(static_cast<float>(inputScale(filter, source))),
      own_(source.channels() == 3 && outputChannels(filter, 3) == 1 ? 3
                                                                    : output % source.channels()),
      readsAllChannels_(own_ == source.channels()) {
    for (const cv::Mat& samples : source.planes)
        channels_.push_back(Plane{samples}.view());
    const MaskSize size = footprint(filter, layout.reaches);
    halo_ = {size.width / 2, size.height / 2};
    window_ = {SwatchLayout::pitch + size.width - 1, layout.rows + size.height - 1};
    samples_.resize((lumaWindow() + 1) * window_.area());
    for (int input = 0; input < inputCount; ++input) {
        if (layout.reaches[input] < 0)
            continue;
        const bool linear = inputTable[input].statistic == Statistic::Linear;
        taps_[input] = linear ? linearTaps(filter, output) : tapsOf(inputTable[input]);
        readsAllChannels_ |= linear
                                 ? filter.colour == ColourModel::Mixing
                                 : input > 0 && inputTable[input].statistic <= Statistic::Channel;
    }
}

int SwatchMaker::placeOf(int window, int dx, int dy) const {
    return window * window_.area() + dy * window_.width + dx;
}

SwatchMaker::Taps SwatchMaker::linearTaps(const Filter& filter, int output) const {
    const bool mixing = filter.colour == ColourModel::Mixing;
    Taps taps{.divisor = scale_};
    for (int channel = 0; channel < (mixing ? filter.bands : 1); ++channel) {
        const Mask& mask =
            filter.masks[mixing ? filter.bands * output + channel : output % filter.masks.size()];
        const auto [width, height] = mask.size;
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                taps.placesAndWeights.emplace_back(
                    placeOf(mixing ? channel % lumaWindow() : own_, x - width / 2, y - height / 2),
                    mask.at(x, y));
        taps.bias += static_cast<float>(mask.bias / filter.target.scale * scale_);
    }
    return taps;
}

/// None for a statistic that is not a weighted sum.
SwatchMaker::Taps SwatchMaker::tapsOf(const Input& input) const {
    using enum Statistic;
    if (input.isPixel()) {
        const int channel = static_cast<int>(input.statistic) - static_cast<int>(Red);
        return {{{placeOf(channel < 0 ? own_ : channel % lumaWindow()), 1}}, 0, scale_};
    }
    if (input.statistic == Channel)
        return {{{placeOf(input.channel), 1}}, 0, scale_};
    if (input.statistic != Mean && input.statistic < GradientX)
        return {};
    const auto [weights, divisor] = windowWeights(input);
    Taps taps{.divisor = scale_ * static_cast<float>(divisor)};
    for (int tap = 0; tap < std::ssize(weights); ++tap)
        if (weights[tap] != 0)
            taps.placesAndWeights.emplace_back(
                placeOf(own_, tap % input.side - input.side / 2, tap / input.side - input.side / 2),
                weights[tap]);
    return taps;
}

void SwatchMaker::load(cv::Point corner) {
    const cv::Rect area(corner - cv::Point(SwatchLayout::margin + halo_.width, halo_.height),
                        window_);
    for (int channel = 0; channel < std::ssize(channels_); ++channel) {
        if (channel != own_ && !readsAllChannels_)
            continue;
        const std::span samples(&samples_[placeOf(channel)], area.area());
        readWindow(channels_[channel], area, border_, samples.data(), area.width);
        if (channels_[channel].depth == Depth::Float32)
            for (float& sample : samples)
                sample =
                    std::isfinite(sample) ? std::clamp(sample, -largestValue, largestValue) : 0;
    }
    if (own_ != lumaWindow())
        return;
    for (int at = 0; at < area.area(); ++at) {
        double luma = 0;
        for (int channel = 0; channel < 3; ++channel)
            luma += lumaWeights[channel] * samples_[placeOf(channel) + at];
        samples_[placeOf(lumaWindow()) + at] = static_cast<float>(luma);
    }
}

void SwatchMaker::make(cv::Point corner, float* swatch) {
    load(corner);
    for (int input = 0; input < inputCount; ++input) {
        const int reach = layout_.reaches[input];
        const int left = reach > 0 ? SwatchLayout::margin : 0;
        for (int y = -reach; reach >= 0 && y < layout_.rows + reach; ++y) {
            const std::span row(swatch + layout_.origins[input] + y * SwatchLayout::pitch - left,
                                SwatchLayout::width + 2 * left);
            const float* samples =
                &samples_[placeOf(0, halo_.width + SwatchLayout::margin - left, halo_.height + y)];
            if (taps_[input].placesAndWeights.empty())
                HWY_DYNAMIC_DISPATCH(fillStatisticRow)(inputTable[input], samples + placeOf(own_),
                                                       window_.width, scale_, row);
            else
                HWY_DYNAMIC_DISPATCH(fillWeightedRow)(taps_[input], samples, row);
        }
    }
}

} // namespace evofilter
#endif
