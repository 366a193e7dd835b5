// What either engine works out once before it slides a texture's window.
#include "core/channels/texture_plan.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <algorithm>
#include <numbers>

namespace evofilter::glcm {
namespace {

/// As in scikit-image: angles turn from the right downwards, and offsets are rounded.
PairBox boxOf(const TextureOptions& options, int degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    const auto x = static_cast<int>(std::lround(options.distance * std::cos(angle)));
    const auto y = static_cast<int>(std::lround(options.distance * std::sin(angle)));
    return {.firstX = std::max(-x, 0),
            .secondX = std::max(x, 0),
            .secondY = y,
            .width = options.window - std::abs(x),
            .height = options.window - y};
}

/// Of a bin whose count is shared by so many cells.
Tally tallyOf(int count, int cells, int pairs) {
    if (count == 0)
        return {};
    const double share = static_cast<double>(count) / pairs;
    return {
        static_cast<std::uint32_t>(2 * count * count / cells),
        static_cast<std::uint32_t>(std::llround(-share * std::log(share / cells) * entropyUnit))};
}

} // namespace

void validate(const TextureOptions& options) {
    if (options.window < 3 || options.window > limits::maskSide || options.window % 2 == 0)
        throw UsageError("The texture's window must be odd and from 3 to {}, not {}.",
                         limits::maskSide, options.window);
    if (options.levels < 2 || options.levels > 256)
        throw UsageError("The texture's levels must be from 2 to 256, not {}.", options.levels);
    if (options.distance < 1 || options.distance >= options.window)
        throw UsageError("The texture's distance must be from 1 to {} in a window of {}, not {}.",
                         options.window - 1, options.window, options.distance);
    for (const int degrees : options.directions)
        if (degrees < 0 || degrees > 135 || degrees % 45 != 0)
            throw UsageError("A texture's direction must be 0, 45, 90 or 135, not {}.", degrees);
    if (options.directions.empty() || options.directions.size() > mostDirections)
        throw UsageError("A texture needs 1 to {} directions.", mostDirections);
    if (options.features.empty() || options.features.size() > mostFeatures)
        throw UsageError("A texture needs 1 to {} features.", mostFeatures);
}

Plan planOf(const Texture& texture) {
    const TextureOptions& options = texture.options;
    validate(options);
    Plan plan{.window = options.window,
              .levels = options.levels,
              .directions = static_cast<int>(options.directions.size()),
              .maps = static_cast<int>(options.features.size())};
    for (int direction = 0, steps = 0; direction < plan.directions; ++direction) {
        plan.boxes[direction] = boxOf(options, options.directions[direction]);
        plan.firstSteps[direction] = steps;
        steps += 2 * mirroredStart(plan.boxes[direction]);
    }
    for (int map = 0; map < plan.maps; ++map) {
        plan.features[map] = options.features[map];
        plan.needs.bits |= needsOf(options.features[map]).bits;
        plan.gains[map] =
            (texture.gains.empty() ? 1 : texture.gains[map]) / static_cast<float>(plan.directions);
    }
    return plan;
}

std::vector<Tally> tallySteps(const Plan& plan) {
    std::vector<Tally> steps;
    for (int direction = 0; direction < plan.directions; ++direction) {
        const PairBox& box = plan.boxes[direction];
        for (const int cells : {1, 2}) {
            Tally before;
            for (int count = 0; count < mirroredStart(box); ++count) {
                const Tally now = tallyOf(count, cells, box.pairs());
                steps.push_back({now.squares - before.squares, now.entropy - before.entropy});
                before = now;
            }
        }
    }
    return steps;
}

} // namespace evofilter::glcm
