// What each step of a program computes, written once for scalars, vectors and GPU threads.
//
// Include this inside a namespace in which splat<Value>, Abs, Add, Div, Eq, Gt, IfThenElse, Max,
// Min, Mul, Sqrt and Sub exist for the value type.

/// The accumulator's next value, from its present one and the operand. No program computes a NaN,
/// so between the two halves of a select that can stand for "take the other".
template <Step Kind, typename Value>
EVOFILTER_PORTABLE Value perform(Value a, Value b) {
    const Value zero = splat<Value>(0);
    switch (Kind) {
    case Step::Load: return b;
    case Step::Add: return Add(a, b);
    case Step::Multiply: return Mul(a, b);
    case Step::Min: return Min(a, b);
    case Step::Max: return Max(a, b);
    case Step::Subtract: return Sub(a, b);
    case Step::Divide:
        return IfThenElse(Gt(splat<Value>(smallestDivisor), Abs(b)), zero, Div(a, b));
    case Step::Greater: return IfThenElse(Gt(a, b), splat<Value>(1), zero);
    case Step::Guard: return IfThenElse(Gt(a, zero), b, splat<Value>(NAN));
    case Step::Otherwise: return IfThenElse(Eq(a, a), a, b);
    case Step::Abs: return Abs(a);
    case Step::Sqrt: return Sqrt(Abs(a));
    case Step::Limit: return Min(Max(a, splat<Value>(-largestValue)), splat<Value>(largestValue));
    default:
        if constexpr (swapped(Kind) < Kind)
            return perform<swapped(Kind)>(b, a);
        return a;
    }
}

/// Calls `use` with `index`, which is below Count, as a compile-time constant. Only a real switch
/// becomes one jump, and it stands here so that each instruction set can inline it.
template <int Count, typename Use>
EVOFILTER_PORTABLE void withIndex(int index, const Use& use) {
    static_assert(Count <= 128);
    // clang-format off
#define CASE_1(i) case i: if constexpr ((i) < Count) return use(std::integral_constant<int, i>()); break;
#define CASE_4(i) CASE_1(i) CASE_1((i) + 1) CASE_1((i) + 2) CASE_1((i) + 3)
#define CASE_16(i) CASE_4(i) CASE_4((i) + 4) CASE_4((i) + 8) CASE_4((i) + 12)
#define CASE_64(i) CASE_16(i) CASE_16((i) + 16) CASE_16((i) + 32) CASE_16((i) + 48)
    switch (index) { CASE_64(0) CASE_64(64) default: break; }
#undef CASE_64
#undef CASE_16
#undef CASE_4
#undef CASE_1
    // clang-format on
    __builtin_unreachable();
}

/// Performs a step on many values. `operandOf(i)` gives the operand of the i-th.
template <Step Kind, typename Value, int Count, typename Operands>
EVOFILTER_PORTABLE void performOnAll(Value (&values)[Count], const Operands& operandOf) {
    EVOFILTER_UNROLL
    for (int i = 0; i < Count; ++i)
        values[i] = perform<Kind>(values[i], Kind < Step::Abs ? operandOf(i) : values[i]);
}

template <typename Value>
EVOFILTER_PORTABLE Value scaledOutput(Value value, Scaling scaling, float low, float high) {
    const Value scaled = MulAdd(value, splat<Value>(scaling.scale), splat<Value>(scaling.offset));
    return Min(Max(scaled, splat<Value>(low)), splat<Value>(high));
}

/// Adds a pixel to the sums that a scaling is fitted from; see ScalingSums. One whose target does
/// not lie between `above` and `below` is left out.
template <typename Value>
EVOFILTER_PORTABLE void addToScalingSums(Value (&sums)[scalingSums], Value value, Value target,
                                         Value weight, float above, float below) {
    const Value zero = splat<Value>(0);
    weight = IfThenElse(Gt(target, splat<Value>(above)), weight, zero);
    weight = IfThenElse(Gt(splat<Value>(below), target), weight, zero);
    const Value weightedValue = Mul(weight, value);
    const Value weightedTarget = Mul(weight, target);
    sums[0] = Add(sums[0], weight);
    sums[1] = Add(sums[1], weightedValue);
    sums[2] = Add(sums[2], weightedTarget);
    sums[3] = MulAdd(weightedValue, value, sums[3]);
    sums[4] = MulAdd(weightedValue, target, sums[4]);
    sums[5] = MulAdd(weightedTarget, target, sums[5]);
}
