// SSIM's formulas, written once for scalars, vectors and GPU threads. All values are in SsimUnits.
//
// Include this inside a namespace in which splat<Value>, Abs, Add, Mul, Div, Max, MulAdd and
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

/// Slides the window along Count + ssimTaps - 1 values, each of which is fetched once. Weights are
/// taken relative to the first, which saves its multiplication.
template <typename Value, int Count, typename Fetch>
EVOFILTER_PORTABLE void slideWindow(const Fetch& valueAt, Value (&sums)[Count]) {
    EVOFILTER_UNROLL
    for (int at = 0; at < Count + ssimTaps - 1; ++at) {
        const Value value = valueAt(at);
        EVOFILTER_UNROLL
        for (int i = 0; i < Count; ++i) {
            if (at == i)
                sums[i] = value;
            else if (at > i && at - i < ssimTaps)
                sums[i] = MulAdd(splat<Value>(ssimWeight(at - i) / ssimWeight(0)), value, sums[i]);
        }
    }
}

/// Turns the sum from sliding in both directions into a mean.
inline constexpr double ssimSumToMean = ssimWeight(0) * ssimWeight(0);

/// What all candidates share in one window.
template <typename Value>
struct SsimTarget {
    Value mean;
    /// The variance, plus half of C2.
    Value spread;
};

template <typename Value>
EVOFILTER_PORTABLE SsimTarget<Value> ssimTarget(Value sum, Value sumOfSquares) {
    const Value toMean = splat<Value>(ssimSumToMean);
    const Value mean = Mul(sum, toMean);
    return {mean, NegMulAdd(mean, mean,
                            MulAdd(sumOfSquares, toMean, splat<Value>(ssimVarianceFloor / 2)))};
}

/// 1 - SSIM of one window. `origin` is how far the units' 0 lies above the true one.
///
/// Each of SSIM's two factors is n / (n + d), where d is the error's squared mean or its variance.
/// In that form a small loss keeps all its digits.
template <typename Value>
EVOFILTER_PORTABLE Value ssimLoss(const Value (&sums)[ssimMoments], SsimTarget<Value> target,
                                  Value origin) {
    const Value toMean = splat<Value>(ssimSumToMean);
    const Value bias = Mul(sums[0], toMean);
    const Value squaredBias = Mul(bias, bias);
    const Value level = Add(target.mean, origin);
    const Value halfLuminance = MulAdd(level, Add(level, bias), splat<Value>(ssimMeanFloor / 2));

    // Abs and Max only undo rounding. They keep a wild candidate's loss within 0 to 2.
    const Value variance = Abs(NegMulAdd(sums[1], toMean, squaredBias));
    const Value halfStructure =
        NegMulAdd(bias, target.mean, MulAdd(sums[2], toMean, target.spread));
    const Value halfContrast =
        Max(MulAdd(variance, splat<Value>(0.5), halfStructure),
            MulAdd(variance, splat<Value>(0.25), splat<Value>(ssimVarianceFloor / 2)));
    return Div(MulAdd(squaredBias, halfContrast, Mul(variance, halfLuminance)),
               Mul(MulAdd(halfLuminance, splat<Value>(2), squaredBias), halfContrast));
}
