// The value that marks a class in a label map.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace evofilter {

/// Red, green and blue as sample values; all equal for grey.
struct Label {
    std::array<float, 3> samples{};

    [[nodiscard]] constexpr bool isGrey() const {
        return samples[0] == samples[1] && samples[1] == samples[2];
    }
    auto operator<=>(const Label&) const = default;
};

/// Such as "255" or "0,128,255".
std::string formatLabel(const Label& label);
/// Those forms, and "#0080ff".
std::optional<Label> parseLabel(std::string_view text);

} // namespace evofilter
