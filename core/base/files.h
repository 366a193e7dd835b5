// Whole-file reads, and writes that never leave a file half written.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace evofilter {

/// Throws an Error that names the file and the cause.
std::string readFile(const std::filesystem::path& path);

/// Replaces `path` in one step: after any failure the old file is still whole.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws the Error that writeFile would, so that long work is not started in vain.
void requireWritable(const std::filesystem::path& path);

/// In lower case and without the dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace evofilter
