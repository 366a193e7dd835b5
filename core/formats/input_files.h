// Keeps a command from writing over the files that it reads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <utility>

namespace evofilter {

/// The files are known by identity, so that no link or other spelling hides one. An image stands
/// for all that is read with it, such as an ENVI header and its data, or a world file.
class InputFiles {
public:
    explicit InputFiles(std::span<const std::string> names);

    /// Throws a UsageError if writing to `output` would replace one of them.
    void protectFrom(const std::filesystem::path& output) const;

private:
    std::set<std::pair<std::uint64_t, std::uint64_t>> identities_;
};

/// For float bands made from `input`. Throws unless the output may be written, in a format that
/// holds them.
void requireBandsOutput(const std::string& output, const std::string& input);

} // namespace evofilter
