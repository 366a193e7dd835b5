// Checks on the places that a command writes to.
#pragma once

#include <filesystem>
#include <string_view>

namespace evofilter {

/// The name after `-o`, where `-` stands for standard output.
inline bool isStandardOutput(std::string_view output) {
    return output == "-" || output == "/dev/stdout";
}

/// With any missing parents. Throws an Error that names the folder and the cause.
void makeFolder(const std::filesystem::path& folder);

} // namespace evofilter
