// Refuses constraints that contradict each other or the other settings.
#include "core/settings/constraint_checks.h"

#include "core/base/error.h"
#include "core/constraints/constraint_rules.h"

#include <algorithm>
#include <bit>

namespace evofilter {
namespace {

void requireRealWeights(const Settings& settings) {
    const auto refuseIf = [](bool given, std::string_view name) {
        if (given)
            throw UsageError("The setting '{}' is for integer weights. Give their divisor too, as "
                             "in --integer 64.",
                             name);
    };
    refuseIf(settings.constraints.bits > 0, "bits");
    refuseIf(settings.constraints.powersOfTwo, "powers-of-two");
    refuseIf(settings.rounding != Rounding::Nearest, "rounding");
}

void requireReachableSum(const Settings& settings, double sum) {
    const Constraints& constraints = settings.constraints;
    const double whole = std::round(sum * constraints.divisor);
    // Nine digits are enough to name any fraction.
    if (std::abs(sum * constraints.divisor - whole) > 1e-9 * constraints.divisor)
        throw UsageError("Whole numbers over {} cannot sum to {}. The nearest sum that they can "
                         "have is {}.",
                         constraints.divisor, sum, whole / constraints.divisor);

    const MaskSize size =
        settings.size == autoSize ? MaskSize{limits::maskSide, limits::maskSide} : settings.size;
    const bool mayMix = settings.colour.value_or(ColourModel::Mixing) == ColourModel::Mixing;
    const int room = size.taps() * (mayMix ? 3 : 1);
    const int taps = constraints.taps > 0 ? std::min(constraints.taps, room) : room;
    const auto [lowest, highest] = wholeRange(constraints);
    auto largest = static_cast<unsigned>(whole < 0 ? -lowest : highest);
    if (constraints.powersOfTwo)
        largest = std::bit_floor(largest);
    if (std::abs(whole) > static_cast<double>(largest) * taps)
        throw UsageError(
            "Too few weights of at most {} fit in the mask to sum to {} over {}. Allow "
            "more bits or taps, or choose a larger size.",
            largest, whole, constraints.divisor);
}

void requireIntegerWeights(const Settings& settings) {
    const Constraints& constraints = settings.constraints;
    if (settings.colour == ColourModel::Luma)
        throw UsageError("An integer mask cannot work on luma, which is not a whole number. Choose "
                         "another colour model.");
    if (settings.linearLight)
        throw UsageError("An integer mask works on the stored samples, so it does not go with "
                         "'linear-light'.");
    if (constraints.bits == 1 && !constraints.nonNegative)
        throw UsageError("One signed bit holds no positive weight. Allow more bits, or add "
                         "'non-negative' for weights of 0 and 1.");
    if (constraints.sum)
        requireReachableSum(settings, *constraints.sum);
}

} // namespace

void requireSoundConstraints(const Settings& settings) {
    const Constraints& constraints = settings.constraints;
    if (constraints.nonNegative && constraints.sum.value_or(1) <= 0)
        throw UsageError("Non-negative weights need a sum above 0, not {}.",
                         constraints.sum.value_or(1));
    if (constraints.taps == 1 && constraints.sum == 0)
        throw UsageError("A single tap that sums to 0 is no mask. Allow at least 2 taps.");
    if (constraints.separable && constraints.taps > 0)
        throw UsageError("The setting 'taps' does not go with 'separable'. Limit the column and "
                         "the row with the size, as in 3x7.");
    if (constraints.separable && constraints.symmetry == Symmetry::Radial)
        throw UsageError("Few masks but Gaussians are both separable and radial. Choose the "
                         "symmetry 'mirror' with 'separable'.");
    if (settings.search == SearchKind::Classic && !isLinear(constraints))
        throw UsageError("The classic search can keep only a sum, a symmetry and no bias. Choose "
                         "the search 'ga' or 'cma-es' for other constraints.");
    if (constraints.divisor > 0)
        requireIntegerWeights(settings);
    else
        requireRealWeights(settings);
}

} // namespace evofilter
