// The losses of classifiers, written once for vectors and GPU threads.
//
// Include this inside a namespace in which splat<Value>, Add, Eq, Exp, Gt, IfThenElse, Log, Max,
// Mul, MulAdd and Sub exist for the value type.

/// What is known of a pixel after the scores of some classes, taken in order.
template <Loss Kind, typename Value>
struct Verdict {
    Value highest;
    /// For F1: the first class that has that score.
    Value chosen;
    /// For cross-entropy: the sum of exp(score - highest), and the score of the pixel's label.
    Value total;
    Value own;

    EVOFILTER_PORTABLE void clear() {
        highest = splat<Value>(-3e38);
        chosen = total = own = splat<Value>(0);
    }

    EVOFILTER_PORTABLE void take(int number, Value score, Value label) {
        const Value raised = Max(highest, score);
        if constexpr (Kind == Loss::F1) {
            chosen = IfThenElse(Gt(score, highest), splat<Value>(number), chosen);
        } else {
            const Value least = splat<Value>(-80);
            total = MulAdd(total, Exp(Max(Sub(highest, raised), least)),
                           Exp(Max(Sub(score, raised), least)));
            own = IfThenElse(Eq(label, splat<Value>(number)), score, own);
        }
        highest = raised;
    }

    /// The pixel's part of one of LabelModel's sums.
    [[nodiscard]] EVOFILTER_PORTABLE Value term(int sum, Value label, Value weight) const {
        if constexpr (Kind != Loss::F1)
            return Mul(weight, Add(Sub(highest, own), Log(total)));
        const Value zero = splat<Value>(0);
        const int number = sum / 2;
        const Value taken = IfThenElse(Eq(chosen, splat<Value>(number)), weight, zero);
        return sum % 2 == 0 ? taken : IfThenElse(Eq(chosen, label), taken, zero);
    }
};
