// What the user says about inputs that do not look like the images that a filter was trained on.
#include "core/filter/input_scale.h"

#include "core/base/text.h"

#include <cmath>

namespace evofilter {

std::optional<SampleRange> parseSampleRange(std::string_view flag, std::string_view text) {
    if (trimmed(text).empty())
        return std::nullopt;
    std::vector<double> ends;
    for (const std::string& word : wordsOf(text))
        ends.push_back(parseNumber<double>(word).value_or(NAN));
    if (ends.size() != 2 || !std::isfinite(ends[1] - ends[0]) || ends[0] >= ends[1])
        throw UsageError(
            "The setting '{}' must be a low and a higher value, such as 0,4095, not '{}'.", flag,
            text);
    return SampleRange{ends[0], ends[1]};
}

} // namespace evofilter
