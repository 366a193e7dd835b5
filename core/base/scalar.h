// The operations that shared formulas are written in, for one number on the host or in a GPU
// thread.
#pragma once

#include "core/base/portable.h"

#include <cmath>

namespace evofilter::scalar {

template <typename T>
EVOFILTER_PORTABLE T splat(double value) {
    return static_cast<T>(value);
}

// NOLINTBEGIN(readability-identifier-naming): the formulas use Highway's names
template <typename T>
EVOFILTER_PORTABLE T Abs(T a) {
    return std::abs(a);
}
template <typename T>
EVOFILTER_PORTABLE T Add(T a, T b) {
    return a + b;
}
template <typename T>
EVOFILTER_PORTABLE T Mul(T a, T b) {
    return a * b;
}
template <typename T>
EVOFILTER_PORTABLE T Div(T a, T b) {
#ifdef __CUDA_ARCH__
    float reciprocal = 0; // one instruction, where an exact quotient takes a dozen
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(b));
    return a * reciprocal;
#else
    return a / b;
#endif
}
template <typename T>
EVOFILTER_PORTABLE T Max(T a, T b) {
    return std::fmax(a, b);
}
template <typename T>
EVOFILTER_PORTABLE T NegMulAdd(T a, T b, T c) {
    return c - a * b;
}
template <typename T>
EVOFILTER_PORTABLE T MulAdd(T a, T b, T c) {
    return a * b + c;
}
template <typename T>
EVOFILTER_PORTABLE T Sqrt(T a) {
#ifdef __CUDA_ARCH__
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(a)); // likewise
    return a;
#else
    return std::sqrt(a);
#endif
}
template <typename T>
EVOFILTER_PORTABLE T Exp(T a) {
    return std::exp(a);
}
template <typename T>
EVOFILTER_PORTABLE T Log(T a) {
    return std::log(a);
}
template <typename T>
EVOFILTER_PORTABLE T Sub(T a, T b) {
    return a - b;
}
template <typename T>
EVOFILTER_PORTABLE T Min(T a, T b) {
    return std::fmin(a, b);
}
template <typename T>
EVOFILTER_PORTABLE bool Gt(T a, T b) {
    return a > b;
}
template <typename T>
EVOFILTER_PORTABLE bool Eq(T a, T b) {
    return a == b;
}
template <typename T>
EVOFILTER_PORTABLE T IfThenElse(bool condition, T a, T b) {
    return condition ? a : b;
}
// NOLINTEND(readability-identifier-naming)

} // namespace evofilter::scalar
