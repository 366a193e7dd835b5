// The features of one scale, written once for vectors and GPU threads.
//
// Include this inside a namespace in which splat<Value>, Add, Mul, MulAdd, Sqrt and Sub exist for
// the value type.

inline constexpr int scaleFeatures = 5;

/// In the order of Scales::features, from central differences of the smoothed plane, which
/// `at(dx, dy)` reads. Each derivative is multiplied by sigma, so that scales are comparable.
template <typename Value, typename Read>
EVOFILTER_PORTABLE void findScaleFeatures(const Read& at, float sigma,
                                          Value (&features)[scaleFeatures]) {
    const Value centre = at(0, 0);
    const Value x = Sub(at(1, 0), at(-1, 0));
    const Value y = Sub(at(0, 1), at(0, -1));
    const Value halfSquare = splat<Value>(sigma * sigma / 2);
    const Value xx = Add(Sub(at(1, 0), centre), Sub(at(-1, 0), centre));
    const Value yy = Add(Sub(at(0, 1), centre), Sub(at(0, -1), centre));
    const Value xy =
        Mul(Sub(Sub(at(1, 1), at(-1, 1)), Sub(at(1, -1), at(-1, -1))), splat<Value>(0.5));
    const Value mean = Mul(Add(xx, yy), halfSquare);
    const Value spread = Mul(Sqrt(MulAdd(Sub(xx, yy), Sub(xx, yy), Mul(xy, xy))), halfSquare);
    features[0] = centre;
    features[1] = Mul(Sqrt(MulAdd(x, x, Mul(y, y))), splat<Value>(sigma / 2));
    features[2] = Add(mean, mean);
    features[3] = Add(mean, spread);
    features[4] = Sub(mean, spread);
}
