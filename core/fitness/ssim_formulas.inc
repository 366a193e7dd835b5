// SSIM's formulas, written once for scalars, vectors and GPU threads. All values are in SsimUnits.
//
// Include this inside a namespace in which splat<Value>, Add, Sub, Mul, Div, Max, MulAdd and
// NegMulAdd exist for the value type.

/// The stabilisers C1 and C2.
inline constexpr double ssimMeanFloor = 0.01 * 0.01;
inline constexpr double ssimVarianceFloor = 0.03 * 0.03;

/// A candidate needs a window's means of three things: the error (output - target), its square,
/// and its product with the target. Those of the output itself would cancel as it nears the target.
inline constexpr int ssimMoments = 3;

template <typename Value>
EVOFILTER_PORTABLE Value ssimTerm(int moment, Value error, Value target) {
    return moment == 0 ? error : Mul(error, moment == 1 ? error : target);
}

/// Slides the window along Count + ssimTaps - 1 values, each of which is fetched once.
template <typename Value, int Count, typename Fetch>
EVOFILTER_PORTABLE void slideWindow(const Fetch& valueAt, Value (&means)[Count]) {
    EVOFILTER_UNROLL
    for (int at = 0; at < Count + ssimTaps - 1; ++at) {
        const Value value = valueAt(at);
        EVOFILTER_UNROLL
        for (int i = 0; i < Count; ++i) {
            if (at == i)
                means[i] = Mul(splat<Value>(ssimWeight(0)), value);
            else if (at > i && at - i < ssimTaps)
                means[i] = MulAdd(splat<Value>(ssimWeight(at - i)), value, means[i]);
        }
    }
}

/// What all candidates share in one window.
template <typename Value>
struct SsimTarget {
    Value mean;
    /// The variance, plus half of C2.
    Value spread;
};

template <typename Value>
EVOFILTER_PORTABLE SsimTarget<Value> ssimTarget(Value mean, Value meanSquare) {
    return {mean, Add(NegMulAdd(mean, mean, meanSquare), splat<Value>(ssimVarianceFloor / 2))};
}

/// 1 - SSIM of one window. `origin` is how far the units' 0 lies above the true one.
///
/// Each of SSIM's two factors is n / (n + d), where d is the error's squared mean or its variance.
/// In that form a small loss keeps all its digits.
template <typename Value>
EVOFILTER_PORTABLE Value ssimLoss(const Value (&means)[ssimMoments], SsimTarget<Value> target,
                                  Value origin) {
    const Value bias = means[0];
    const Value squaredBias = Mul(bias, bias);
    const Value level = Add(target.mean, origin);
    const Value luminance =
        MulAdd(Add(level, level), Add(level, bias), splat<Value>(ssimMeanFloor));

    // Only rounding can break the two bounds. They keep a wild candidate's loss within 0 to 2.
    const Value variance = Max(Sub(means[1], squaredBias), splat<Value>(0));
    const Value halfStructure =
        Max(Add(target.spread, NegMulAdd(bias, target.mean, means[2])),
            NegMulAdd(variance, splat<Value>(0.25), splat<Value>(ssimVarianceFloor / 2)));
    const Value contrast = MulAdd(halfStructure, splat<Value>(2), variance);
    return Div(MulAdd(squaredBias, contrast, Mul(variance, luminance)),
               Mul(Add(luminance, squaredBias), contrast));
}
