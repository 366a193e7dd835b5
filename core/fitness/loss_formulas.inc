// The losses' formulas, written once for scalars, vectors and GPU threads.
//
// Include this inside a namespace in which Abs, Add, Mul, MulAdd and Sqrt exist for the value type.
// It is included, not called, because each instruction set has to compile its own copy.

/// What to multiply a pixel's error by so that its loss is multiplied by `weight`.
template <Loss Kind, typename Value>
EVOFILTER_PORTABLE Value errorFactor(Value weight) {
    if constexpr (Kind == Loss::Mse)
        return Sqrt(weight);
    else
        return weight;
}

template <Loss Kind, typename Value>
EVOFILTER_PORTABLE Value addLoss(Value sum, Value error) {
    if constexpr (Kind == Loss::Mse)
        return MulAdd(error, error, sum);
    else
        return Add(sum, Abs(error));
}

template <Loss Kind, typename Value>
EVOFILTER_PORTABLE Value addWeightedLoss(Value sum, Value error, Value weight) {
    return MulAdd(Kind == Loss::Mse ? Mul(error, error) : Abs(error), weight, sum);
}
