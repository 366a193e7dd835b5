// The value that marks a class in a label map.
#include "core/image/label.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace evofilter {

std::string formatLabel(const Label& label) {
    return label.isGrey() ? fmt::to_string(label.samples[0])
                          : fmt::format("{}", fmt::join(label.samples, ","));
}

std::optional<Label> parseLabel(std::string_view text) {
    if (text.size() == 7 && text.front() == '#') {
        unsigned colour = 0;
        const char* last = std::to_address(text.end());
        if (std::from_chars(&text[1], last, colour, 16).ptr != last)
            return std::nullopt;
        return Label{
            {1.0F * (colour >> 16U), 1.0F * (colour >> 8U & 255U), 1.0F * (colour & 255U)}};
    }
    const std::vector<std::string> words = wordsOf(text);
    if (words.size() != 1 && words.size() != 3)
        return std::nullopt;
    Label label;
    for (std::size_t channel = 0; channel < label.samples.size(); ++channel) {
        const auto sample = parseNumber<float>(words[channel % words.size()]);
        if (!sample || !std::isfinite(*sample))
            return std::nullopt;
        label.samples[channel] = *sample;
    }
    return label;
}

} // namespace evofilter
