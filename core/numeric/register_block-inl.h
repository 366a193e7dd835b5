// The inner loop of all heavy CPU arithmetic: a small matrix product that stays in registers.
// Highway compiles this header once for each instruction set, hence the toggling guard.
#if defined(EVOFILTER_REGISTER_BLOCK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef EVOFILTER_REGISTER_BLOCK_INL_H
#undef EVOFILTER_REGISTER_BLOCK_INL_H
#else
#define EVOFILTER_REGISTER_BLOCK_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Rows x Vectors running sums, each a whole vector of T.
template <typename T, int Rows, int Vectors>
struct RegisterBlock {
    using Tag = hn::ScalableTag<T>;
    using Vector = hn::Vec<Tag>;
    static constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag()));
    static constexpr int columns = Vectors * lanes;

    Vector sums[Rows][Vectors];

    /// Starts every sum of row r at values[r * stride].
    HWY_INLINE void fill(const T* values, std::ptrdiff_t stride) {
#pragma GCC unroll 8
        for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 8
            for (int v = 0; v < Vectors; ++v)
                sums[r][v] = hn::Set(Tag(), values[r * stride]);
        }
    }

    HWY_INLINE void clear() {
        const T zero = 0;
        fill(&zero, 0);
    }

    /// Adds factors[r * stride] * values[column] to every sum of rows FirstRow to EndRow - 1.
    template <int FirstRow = 0, int EndRow = Rows>
    HWY_INLINE void addOuterProduct(const T* factors, std::ptrdiff_t stride, const T* values) {
        Vector loaded[Vectors];
#pragma GCC unroll 8
        for (int v = 0; v < Vectors; ++v)
            loaded[v] = hn::LoadU(Tag(), values + v * lanes);
#pragma GCC unroll 8
        for (int r = FirstRow; r < EndRow; ++r) {
            const Vector factor = hn::Set(Tag(), factors[r * stride]);
#pragma GCC unroll 8
            for (int v = 0; v < Vectors; ++v)
                sums[r][v] = hn::MulAdd(factor, loaded[v], sums[r][v]);
        }
    }

    /// Writes row r to out + r * pitch.
    HWY_INLINE void store(T* out, std::ptrdiff_t pitch) const {
#pragma GCC unroll 8
        for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 8
            for (int v = 0; v < Vectors; ++v)
                hn::StoreU(sums[r][v], Tag(), out + r * pitch + v * lanes);
        }
    }
};

} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
