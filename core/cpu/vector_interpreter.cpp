// Runs a program on a swatch, with the widest vectors that the CPU has.
#include "core/cpu/vector_interpreter.h"

#include "core/base/simd.h"
#include "core/program/interpreter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/vector_interpreter.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

#include "core/fitness/loss_formulas.inc"
#include "core/program/operator_formulas.inc"

/// The accumulator stays in about half of the vector registers, so decoding an instruction is paid
/// once for this many vectors.
constexpr int passVectors = lanes == 16 ? 16 : 8;
constexpr int passPixels = passVectors * lanes;

/// The program's value for a pass of pixels, the first of which `inputs` points at.
HWY_INLINE void run(Code code, const float* inputs, Vector (&values)[passVectors]) {
    Vector slots[codeSlots][passVectors];
    for (const Instruction& instruction : code) {
        withIndex<Form::count>(instruction.form, [&](auto number) HWY_ATTR {
            constexpr Form form = Form::numbered(number());
            if constexpr (form.occurs() && form.keepIn != Form::Swatch) {
                EVOFILTER_UNROLL
                for (int i = 0; i < passVectors; ++i)
                    slots[instruction.keepIn][i] = values[i];
            }
            if constexpr (form.occurs())
                performOnAll<form.step>(values, [&](int i) HWY_ATTR {
                    if (form.operand == Form::Swatch)
                        return hn::LoadU(d, inputs + instruction.place +
                                                SwatchLayout::inputPlace(i * lanes));
                    return form.operand == Form::Constant ? hn::Set(d, instruction.constant())
                                                          : slots[instruction.place][i];
                });
        });
    }
}

/// Calls `use` with each vector's first pixel and the program's value there.
template <typename Use>
HWY_INLINE void forEachValue(const SwatchModel& model, const float* swatch, Code code,
                             const Use& use) {
    for (int first = 0; first < model.layout.pixels(); first += passPixels) {
        Vector values[passVectors];
        EVOFILTER_UNROLL
        for (Vector& value : values)
            value = hn::Zero(d);
        run(code, swatch + SwatchLayout::inputPlace(first), values);
        EVOFILTER_UNROLL
        for (int i = 0; i < passVectors; ++i)
            use(first + i * lanes, values[i]);
    }
}

HWY_FLATTEN void writeOutputs(const SwatchModel& model, const float* swatch, Code code,
                              Scaling scaling, float* outputs) {
    forEachValue(model, swatch, code, [&](int pixel, Vector value) HWY_ATTR {
        hn::StoreU(scaledOutput(value, scaling, model.output.low, model.output.high), d,
                   outputs + pixel);
    });
}

HWY_FLATTEN float sumLoss(const SwatchModel& model, const float* swatch, Code code,
                          Scaling scaling) {
    const float* weights = swatch + model.layout.pixels();
    const bool squared = model.output.loss == Loss::Mse;
    Vector sums[2] = {hn::Zero(d), hn::Zero(d)};
    forEachValue(model, swatch, code, [&](int pixel, Vector value) HWY_ATTR {
        const Vector error =
            hn::Sub(scaledOutput(value, scaling, model.output.low, model.output.high),
                    hn::Load(d, swatch + pixel));
        const Vector weight = hn::Load(d, weights + pixel);
        sums[0] = squared ? addWeightedLoss<Loss::Mse>(sums[0], error, weight)
                          : addWeightedLoss<Loss::Mae>(sums[0], error, weight);
        std::swap(sums[0], sums[1]); // so that one addition need not wait for the last
    });
    return sumOfLanes(hn::Add(sums[0], sums[1]));
}

HWY_FLATTEN void addScalingSums(const SwatchModel& model, const float* swatch, Code code,
                                double* totals) {
    const float* weights = swatch + model.layout.pixels();
    Vector sums[scalingSums];
    std::fill_n(sums, scalingSums, hn::Zero(d));
    forEachValue(model, swatch, code, [&](int pixel, Vector value) HWY_ATTR {
        addToScalingSums(sums, value, hn::Load(d, swatch + pixel), hn::Load(d, weights + pixel),
                         model.fitAbove, model.fitBelow);
    });
    for (int i = 0; i < scalingSums; ++i)
        totals[i] += sumOfLanes(sums[i]);
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(writeOutputs);
HWY_EXPORT(sumLoss);
HWY_EXPORT(addScalingSums);

void writeOutputs(const SwatchModel& model, const float* swatch, Code code, Scaling scaling,
                  float* outputs) {
    HWY_DYNAMIC_DISPATCH(writeOutputs)(model, swatch, code, scaling, outputs);
}

float sumLoss(const SwatchModel& model, const float* swatch, Code code, Scaling scaling) {
    return HWY_DYNAMIC_DISPATCH(sumLoss)(model, swatch, code, scaling);
}

void addScalingSums(const SwatchModel& model, const float* swatch, Code code, double* sums) {
    HWY_DYNAMIC_DISPATCH(addScalingSums)(model, swatch, code, sums);
}

} // namespace evofilter
#endif
