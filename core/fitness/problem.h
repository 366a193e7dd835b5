// A training set as plain data: what the scoring code of every engine reads.
#pragma once

#include "core/filter/filter.h"
#include "core/fitness/scalar_loss.h"
#include "core/image/plane_view.h"

namespace evofilter {

/// The unit of work: at most maxWidth x maxHeight pixels of one sheet.
struct Tile {
    static constexpr int maxWidth = 64;
    static constexpr int maxHeight = 32;

    int sheet = 0;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// What a candidate means. Its parameters are a mask for each input plane, then the bias.
struct Model {
    MaskSize size{};
    int inputs = 1;
    Border border = Border::Reflect101;
    Loss loss = Loss::Mae;
    /// The clip limits in a mask's units; infinite for a float target.
    float low = -std::numeric_limits<float>::infinity();
    float high = std::numeric_limits<float>::infinity();
    /// The span of the target's values in those units, from which SSIM takes its constants.
    float dataRange = 1;

    [[nodiscard]] EVOFILTER_PORTABLE int taps() const { return inputs * size.width * size.height; }
    [[nodiscard]] EVOFILTER_PORTABLE int parameters() const { return taps() + 1; }
    [[nodiscard]] EVOFILTER_PORTABLE bool clips() const { return std::isfinite(high); }
};

/// A target plane and the planes that predict it. See Sheet for what each is.
struct SheetView {
    PlaneView target{};
    PlaneView weight{};
    PlaneView base{};
    const PlaneView* inputs = nullptr;

    [[nodiscard]] EVOFILTER_PORTABLE float weightAt(int x, int y) const {
        return weight.data != nullptr ? weight.at(x, y) : 1.0F;
    }
    [[nodiscard]] EVOFILTER_PORTABLE float baseAt(int x, int y) const {
        return base.data != nullptr ? base.at(x, y) : 0.0F;
    }
};

template <typename Real, typename Sample>
EVOFILTER_PORTABLE Real sumPatch(const Sample* samples, int pitch, const float* weights,
                                 MaskSize size) {
    Real sum = 0;
    for (int y = 0; y < size.height; ++y, samples += pitch, weights += size.width)
        for (int x = 0; x < size.width; ++x)
            sum += Real{weights[x]} * samples[x];
    return sum;
}

/// One mask's output at one pixel, straight from the plane.
template <typename Real>
EVOFILTER_PORTABLE Real correlateAt(const PlaneView& plane, const float* weights, MaskSize size,
                                    Border border, int x, int y) {
    const int left = x - size.width / 2;
    const int top = y - size.height / 2;
    if (left < 0 || top < 0 || left + size.width > plane.width ||
        top + size.height > plane.height) {
        Real sum = 0;
        for (int row = top; row < top + size.height; ++row)
            for (int column = left; column < left + size.width; ++column)
                sum += Real{*weights++} * plane.at(column, row, border);
        return sum;
    }
    return plane.gain * withSampleType(plane.depth, [&](auto zero) {
               const auto* samples = plane.row<decltype(zero)>(top) + left;
               // Short rows of a constant length unroll; as loops they would be mostly overhead.
               switch (size.width) {
               case 3: return sumPatch<Real>(samples, plane.pitch, weights, {3, size.height});
               case 5: return sumPatch<Real>(samples, plane.pitch, weights, {5, size.height});
               case 7: return sumPatch<Real>(samples, plane.pitch, weights, {7, size.height});
               default: return sumPatch<Real>(samples, plane.pitch, weights, size);
               }
           });
}

/// One candidate's clamped output at one pixel.
template <typename Real>
EVOFILTER_PORTABLE Real outputAt(const Model& model, const SheetView& sheet, const float* candidate,
                                 int x, int y) {
    Real output = Real{candidate[model.taps()]} + sheet.baseAt(x, y);
    for (int input = 0; input < model.inputs; ++input)
        output += correlateAt<Real>(sheet.inputs[input], candidate + input * model.size.taps(),
                                    model.size, model.border, x, y);
    output = output < model.low ? model.low : output;
    return output > model.high ? model.high : output;
}

/// The definition of what engines compute: `sum` plus one candidate's loss at one pixel.
template <Loss Kind, typename Real>
EVOFILTER_PORTABLE Real addPixelLoss(Real sum, const Model& model, const SheetView& sheet,
                                     const float* candidate, int x, int y) {
    const Real output = outputAt<Real>(model, sheet, candidate, x, y);
    const Real factor = scalar::errorFactor<Kind>(Real{sheet.weightAt(x, y)});
    return scalar::addLoss<Kind>(sum, factor * (output - sheet.target.at(x, y)));
}

} // namespace evofilter
