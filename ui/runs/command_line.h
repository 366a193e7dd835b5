// The line of evofilter-cli that repeats a run.
#pragma once

#include "ui/model/run.h"

#include <filesystem>
#include <variant>

namespace evofilter::ui {

/// An input that exists only in the window, such as a pasted image.
struct NeededFile {
    std::string name;
    std::variant<Image, Filter> content;
};

struct CommandLine {
    std::string text{};
    /// The line looks for them in the folder where it is run.
    std::vector<NeededFile> needed{};
};

/// A run that was cut short is repeated up to the same generation. It must have its recipes.
CommandLine commandLineFor(const Run& run);

/// Throws an Error, with nothing written, if one of the names is taken.
void writeNeeded(const std::vector<NeededFile>& files, const std::filesystem::path& folder);

} // namespace evofilter::ui
