// What must hold for any bytes that are opened: an Error, or a value that survives being saved.
// Any other exception is a fault. The property tests and the fuzzer share these rules.
#pragma once

#include "core/base/error.h"
#include "core/import/open_filter.h"
#include "core/project/project_file.h"

namespace evofilter::test {

/// Returns whether `parse` took its input.
inline bool refusedOrSound(auto parse, auto survives) {
    std::optional<decltype(parse())> value;
    try {
        value = parse();
    } catch (const Error&) {
        return false;
    }
    if (!survives(*value))
        throw std::logic_error("What was opened changes when it is saved and opened again.");
    return true;
}

inline bool opensAsFilter(std::string_view bytes) {
    return refusedOrSound(
        [&] { return parseAnyFilter(bytes, ""); },
        [](const FilterFile& file) { return parseAnyFilter(formatFilterFile(file), "") == file; });
}

inline bool opensAsProject(std::string_view bytes) {
    const auto parse = [](std::string_view text) { return parseProject(text, "/folder"); };
    const auto format = [](const Project& project) {
        return formatProject(project, "/folder", Paths::Absolute);
    };
    return refusedOrSound(
        [&] { return parse(bytes); },
        [&](const Project& project) { return format(parse(format(project))) == format(project); });
}

} // namespace evofilter::test
