// The widest vector of floats, and what shared formulas need to be included for it.
// Highway compiles this header once for each instruction set, hence the toggling guard.
#if defined(EVOFILTER_FLOATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef EVOFILTER_FLOATS_INL_H
#undef EVOFILTER_FLOATS_INL_H
#else
#define EVOFILTER_FLOATS_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
inline constexpr Tag d;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(d));

template <typename Value>
HWY_INLINE Value splat(double value) {
    return hn::Set(d, static_cast<float>(value));
}

HWY_INLINE float sumOfLanes(Vector vector) {
    return hn::GetLane(hn::SumOfLanes(d, vector));
}

} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
