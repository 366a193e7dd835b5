// The exact moments of whole numbers, with 16-bit multiplications.
//
// Products are summed in 32 bits, which may wrap around. Where the samples vary enough for that, a
// second sum over their high bits alone comes close enough to tell how often it did.
#include "core/cpu/whole_moments.h"

#include "core/base/integers.h"
#include "core/base/simd.h"
#include "core/channels/cube_chunks.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/whole_moments.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

bool addWholeChunk(const void* /*chunk*/, Depth /*depth*/, WholeMoments::Centred& /*centred*/,
                   double* /*products*/) {
    return false; // without vectors, FP64 is as fast
}

#else

constexpr hn::ScalableTag<std::int32_t> wide;
constexpr hn::ScalableTag<std::int16_t> narrow;

/// Over 256 pixels, the coarse sum stays within 2^30, and within 2^28 of the truth once scaled.
constexpr int droppedBits = 4;
static_assert(chunkPixels == 256);

/// One multiplication takes two neighbouring pixels of a band.
constexpr int pairs = chunkPixels / 2;
constexpr int blockRows = HWY_MAX_BYTES == 64 ? 8 : 4;
constexpr int blockColumns = 2 * lanes;
using Panel = std::int32_t[pairs][blockColumns];
using Block = std::int32_t[blockRows][blockColumns];

template <typename Sample>
HWY_INLINE Vector loadFloats(const Sample* samples) {
    const auto loaded = hn::LoadU(hn::Rebind<Sample, Tag>(), samples);
    if constexpr (std::is_integral_v<Sample>)
        return hn::ConvertTo(d, hn::PromoteTo(wide, loaded));
    else
        return loaded;
}

/// Returns the sum of the shifted samples' squares, or -1 if they do not fit.
template <typename Sample>
float centreBand(const void* chunk, int band, WholeMoments::Centred& centred) {
    const Sample* samples = static_cast<const Sample*>(chunk) + band * chunkPixels;
    Vector sums = hn::Zero(d);
    Vector lows = loadFloats(samples);
    Vector highs = lows;
    for (int i = 0; i < chunkPixels; i += lanes) {
        const Vector values = loadFloats(samples + i);
        if (!std::is_integral_v<Sample> && !hn::AllTrue(d, hn::Eq(hn::Trunc(values), values)))
            return -1;
        sums += values;
        lows = hn::Min(lows, values);
        highs = hn::Max(highs, values);
    }
    const float low = hn::GetLane(hn::MinOfLanes(d, lows));
    const float high = hn::GetLane(hn::MaxOfLanes(d, highs));
    if (std::max({-low, high, high - low}) > UINT16_MAX)
        return -1;
    const float sum = sumOfLanes(sums); // exact, being below 2^24
    const float centre =
        std::clamp(std::floor(sum / chunkPixels), high - INT16_MAX, low - INT16_MIN);
    centred.sums[band] = sum;
    centred.centres[band] = centre;

    const hn::Rebind<std::int16_t, Tag> half;
    std::int16_t* out = &centred.samples[band * chunkPixels];
    Vector squares = hn::Zero(d);
    for (int i = 0; i < chunkPixels; i += lanes) {
        const Vector values = loadFloats(samples + i) - hn::Set(d, centre);
        squares = hn::MulAdd(values, values, squares);
        hn::StoreU(hn::DemoteTo(half, hn::ConvertTo(wide, values)), half, out + i);
    }
    return sumOfLanes(squares);
}

/// Turns blockColumns bands so that a vector holds the same pair of pixels from several of them.
void fillPanel(const std::int16_t* bands, Panel& panel) {
    const hn::Full128<std::int32_t> quad;
    for (int band = 0; band < blockColumns; band += 4) {
        for (int pair = 0; pair < pairs; pair += 4) {
            const auto row = [&](int r) {
                return hn::BitCast(quad, hn::LoadU(hn::Full128<std::int16_t>(),
                                                   bands + (band + r) * chunkPixels + 2 * pair));
            };
            const auto even = hn::InterleaveLower(quad, row(0), row(2));
            const auto odd = hn::InterleaveLower(quad, row(1), row(3));
            const auto laterEven = hn::InterleaveUpper(quad, row(0), row(2));
            const auto laterOdd = hn::InterleaveUpper(quad, row(1), row(3));
            hn::Store(hn::InterleaveLower(quad, even, odd), quad, &panel[pair][band]);
            hn::Store(hn::InterleaveUpper(quad, even, odd), quad, &panel[pair + 1][band]);
            hn::Store(hn::InterleaveLower(quad, laterEven, laterOdd), quad, &panel[pair + 2][band]);
            hn::Store(hn::InterleaveUpper(quad, laterEven, laterOdd), quad, &panel[pair + 3][band]);
        }
    }
}

/// With Highway's own type, GCC copies every sum twice in each turn of the loop below.
using Sums [[gnu::vector_size(sizeof(Vector))]] = std::uint32_t;

HWY_INLINE Sums productsOfPairs(hn::Vec<decltype(wide)> a, hn::Vec<decltype(wide)> b) {
    auto others = hn::Zero(wide);
    const auto some = hn::ReorderWidenMulAccumulate(wide, hn::BitCast(narrow, a),
                                                    hn::BitCast(narrow, b), hn::Zero(wide), others);
    return reinterpret_cast<Sums>(hn::RearrangeToOddPlusEven(some, others).raw);
}

/// The products of blockRows bands with those of a panel, modulo 2^32.
HWY_NOINLINE void multiply(const std::int16_t* bands, const Panel& panel, Block& block) {
    constexpr int count = 2 * blockRows;
    Sums sums[count] = {};
    for (int pair = 0; pair < pairs; ++pair) {
#pragma GCC unroll 16
        for (int i = 0; i < count; ++i) {
            std::int32_t factors = 0;
            std::memcpy(&factors, bands + i / 2 * chunkPixels + 2 * pair, sizeof factors);
            sums[i] += productsOfPairs(hn::Set(wide, factors),
                                       hn::Load(wide, &panel[pair][i % 2 * lanes]));
        }
    }
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) {
        const Sums sum = sums[i];
        std::memcpy(&block[i / 2][i % 2 * lanes], &sum, sizeof sum);
    }
}

/// Adds one band's products with the bands from `left` on, and undoes their shifts.
HWY_INLINE void addRow(const WholeMoments::Centred& centred, int band, int left,
                       const std::int32_t* wrapped, const std::int32_t* coarse, double* products) {
    const hn::ScalableTag<double> real;
    const hn::Rebind<std::int32_t, decltype(real)> whole;
    const auto centre = hn::Set(real, centred.centres[band]);
    const auto shiftedSum = hn::Set(real, centred.sums[band] - chunkPixels * centred.centres[band]);
    for (int i = 0; i < blockColumns; i += lanes / 2) {
        const auto high = hn::Load(whole, coarse + i);
        const auto rest = hn::Load(whole, wrapped + i) - hn::ShiftLeft<2 * droppedBits>(high);
        auto sum = hn::MulAdd(hn::PromoteTo(real, high), hn::Set(real, 1 << 2 * droppedBits),
                              hn::PromoteTo(real, rest));
        sum = hn::MulAdd(centre, hn::LoadU(real, &centred.sums[left + i]), sum);
        sum = hn::MulAdd(shiftedSum, hn::LoadU(real, &centred.centres[left + i]), sum);
        hn::StoreU(sum + hn::LoadU(real, products + i), real, products + i);
    }
}

bool addWholeChunk(const void* chunk, Depth depth, WholeMoments::Centred& centred,
                   double* products) {
    const auto centre = std::array{centreBand<std::uint8_t>, centreBand<std::uint16_t>,
                                   centreBand<float>}[static_cast<std::size_t>(depth)];
    // No product of two bands exceeds the larger of their sums of squares.
    bool mayWrap = false;
    for (int band = 0; band < centred.bands; ++band) {
        const float squares = centre(chunk, band, centred);
        if (squares < 0)
            return false;
        mayWrap |= squares > 0.999F * 0x1p31F;
    }
    for (std::size_t i = 0; mayWrap && i < centred.samples.size(); i += hn::Lanes(narrow))
        hn::StoreU(hn::ShiftRight<droppedBits>(hn::LoadU(narrow, &centred.samples[i])), narrow,
                   &centred.coarse[i]);

    const auto columns = static_cast<int>(centred.sums.size());
    HWY_ALIGN Panel panels[2];
    HWY_ALIGN Block wrapped;
    HWY_ALIGN Block coarse{};
    for (int left = 0; left < centred.bands; left += blockColumns) {
        fillPanel(&centred.samples[left * chunkPixels], panels[0]);
        if (mayWrap)
            fillPanel(&centred.coarse[left * chunkPixels], panels[1]);
        for (int top = 0; top < std::min(centred.bands, left + blockColumns); top += blockRows) {
            multiply(&centred.samples[top * chunkPixels], panels[0], wrapped);
            if (mayWrap)
                multiply(&centred.coarse[top * chunkPixels], panels[1], coarse);
            for (int r = 0; r < blockRows; ++r)
                addRow(centred, top + r, left, wrapped[r], coarse[r],
                       products + (top + r) * columns + left);
        }
    }
    return true;
}

#endif

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(addWholeChunk);

WholeMoments::WholeMoments(int bands) : centred_{.bands = bands} {
    const std::size_t rows = roundUp(bands, rowPadding);
    centred_.samples.resize(rows * chunkPixels);
    centred_.coarse.resize(rows * chunkPixels);
    centred_.centres.resize(rows);
    centred_.sums.resize(rows);
}

bool WholeMoments::add(const void* chunk, Depth depth, std::span<double> sums,
                       std::span<double> products) {
    if (!HWY_DYNAMIC_DISPATCH(addWholeChunk)(chunk, depth, centred_, products.data()))
        return false;
    std::ranges::transform(sums, centred_.sums, sums.begin(), std::plus());
    return true;
}

} // namespace evofilter
#endif
