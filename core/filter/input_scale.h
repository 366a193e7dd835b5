// What the user says about inputs that do not look like the images that a filter was trained on.
#pragma once

#include <optional>
#include <string_view>

namespace evofilter {

/// Two sample values, the second above the first.
struct SampleRange {
    double low = 0;
    double high = 0;

    bool operator==(const SampleRange&) const = default;
};

struct InputScale {
    /// The inputs' black and white, which are then taken to those of the training images.
    std::optional<SampleRange> range{};
    /// Whether the inputs' values and bands count as they are, whatever they look like.
    bool asIs = false;
};

/// From "LOW,HIGH"; nothing for an empty text. Throws a UsageError that names `flag`.
std::optional<SampleRange> parseSampleRange(std::string_view flag, std::string_view text);

} // namespace evofilter
