// The built-in pairs, drawn by code so that a new user needs no files.
#pragma once

#include "core/image/image.h"
#include "core/settings/settings.h"

#include <span>
#include <string_view>

namespace evofilter {

struct Example {
    /// As given to `evofilter-cli example`.
    std::string_view name;
    /// For menus, such as "Recover a blur".
    std::string_view title;
    /// A sentence on what to watch for.
    std::string_view description;
    /// What to train it with. The start is random, so that there is evolution to see.
    Settings settings;
    /// Gives the same pixels every time.
    ImagePair (*draw)();
    /// Further pairs that come with it. Each is an example with a name but no title.
    const Example* firstMore = nullptr;
    std::size_t moreCount = 0;

    [[nodiscard]] std::span<const Example> more() const { return {firstMore, moreCount}; }
};

/// The first is the one that a new user meets.
std::span<const Example> examples();

/// Throws a UsageError that lists the known names.
const Example& example(std::string_view name);

} // namespace evofilter
