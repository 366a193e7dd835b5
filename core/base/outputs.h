// Checks on the places that a command writes to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <utility>

namespace evofilter {

/// The name after `-o`, where `-` stands for standard output.
inline bool isStandardOutput(std::string_view output) {
    return output == "-" || output == "/dev/stdout";
}

/// The files that a command reads, known by identity, so that no link or other spelling hides one.
class InputFiles {
public:
    explicit InputFiles(std::span<const std::string> paths);

    /// Throws a UsageError if writing to `output` would replace one of them.
    void protectFrom(const std::filesystem::path& output) const;

private:
    std::set<std::pair<std::uint64_t, std::uint64_t>> identities_;
};

/// For float bands made from `input`. Throws unless the output is a TIFF that may be written.
void requireTiffOutput(const std::string& output, const std::string& input);

/// With any missing parents. Throws an Error that names the folder and the cause.
void makeFolder(const std::filesystem::path& folder);

} // namespace evofilter
