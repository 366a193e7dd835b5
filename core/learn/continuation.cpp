// Continuing a run from a saved filter.
#include "core/learn/continuation.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/fitness/resized.h"

namespace evofilter {

ModelKind modelOf(const Filter& filter) {
    if (!filter.classes.empty())
        return ModelKind::Labels;
    return filter.program.empty() ? ModelKind::Masks : ModelKind::Programs;
}

Settings settingsToContinue(Settings settings, const Filter& from) {
    const ModelKind model = modelOf(from);
    if (settings.model != model &&
        (model != ModelKind::Masks || settings.model != ModelKind::Programs))
        throw Error("The filter to continue from has the model '{}', so it cannot go on as '{}'.",
                    nameOf(model), nameOf(settings.model));
    if (!from.channels && settings.channels.kinds && !settings.channels.kinds->empty())
        throw Error("The filter to continue from has no derived channels, and it cannot gain any.");
    if (model == ModelKind::Labels)
        return settings;
    if (settings.model == ModelKind::Programs) {
        if (from.linearLight || from.colour == ColourModel::Luma)
            throw Error("A program cannot be built on a mask for luma or for linear light.");
        settings.border = settings.border.value_or(from.border);
        return settings;
    }
    const MaskSize size = from.masks.front().size;
    if (settings.size == autoSize)
        settings.size = size;
    if (settings.size.width < size.width || settings.size.height < size.height)
        throw Error(
            "The filter to continue from is {} x {}, which does not fit in a mask of {} x {}.",
            size.width, size.height, settings.size.width, settings.size.height);
    if (settings.linearLight && !from.linearLight)
        throw Error("The filter to continue from was not made for linear light.");
    settings.linearLight = from.linearLight;
    settings.colour = settings.colour.value_or(from.colour);
    settings.border = settings.border.value_or(from.border);
    if (settings.constraints.divisor == 0 && from.divisor > 0) {
        settings.constraints.divisor = from.divisor;
        settings.rounding = from.rounding;
    }
    return settings;
}

std::vector<double> parametersOf(const Filter& from, const Structure& structure, int output) {
    const bool mixes = structure.colour == ColourModel::Mixing;
    const int taps = from.masks.front().size.taps();
    std::vector<double> parameters((mixes ? from.bands : 1) * taps + 1);
    const auto place = [&](std::size_t mask, int input) {
        const Mask& own = from.masks[mask % from.masks.size()];
        std::ranges::copy(own.weights, parameters.begin() + input * taps);
        parameters.back() += own.bias / from.target.scale;
    };

    const bool byChannel =
        from.colour == ColourModel::Shared || from.colour == ColourModel::PerChannel;
    if (mixes && from.colour == ColourModel::Mixing) {
        for (int input = 0; input < from.bands; ++input)
            place(from.bands * output + input, input);
    } else if (mixes && byChannel) {
        place(output, output);
    } else if (!mixes && (from.colour == structure.colour || from.masks.size() == 1)) {
        place(output, 0);
    } else {
        throw Error("A filter with the colour model '{}' cannot be continued as '{}'.",
                    nameOf(from.colour), nameOf(structure.colour));
    }
    return resized(parameters, from.masks.front().size, structure.size);
}

} // namespace evofilter
