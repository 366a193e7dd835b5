// What a user can choose about derived channels.
#pragma once

#include "core/base/array_of.h"
#include "core/base/subset.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace evofilter {

enum class ChannelKind : std::uint8_t { Scales, Texture, Spectral, Layout };
/// Of a cube's virtual dimension: Harsanyi, Farrand and Chang's test, or that after whitening
/// noise.
enum class Estimator : std::uint8_t { Hfc, Nwhfc };

constexpr auto names(ChannelKind /*tag*/) {
    return arrayOf<std::string_view>({"scales", "texture", "spectral", "layout"});
}
constexpr auto names(Estimator /*tag*/) {
    return arrayOf<std::string_view>({"hfc", "nwhfc"});
}

struct ChannelOptions {
    /// Nothing leaves it to the source and the model.
    std::optional<Subset<ChannelKind>> kinds{};
    int textureWindow = 15;
    int textureLevels = 16;
    /// 0 for the virtual dimension.
    int components = 0;
    Estimator estimator = Estimator::Nwhfc;
    double falseAlarm = 1e-3;

    bool operator==(const ChannelOptions&) const = default;
};

} // namespace evofilter
