// Keeps a command from writing over the files that it reads.
#include "core/formats/input_files.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/formats/sidecars.h"

#include <sys/stat.h>

#include <algorithm>

namespace evofilter {

InputFiles::InputFiles(std::span<const std::string> names) {
    for (const std::string& name : names)
        for (const std::filesystem::path& path : filesBehind(name))
            if (struct stat file{}; stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode))
                identities_.emplace(file.st_dev, file.st_ino);
}

void InputFiles::protectFrom(const std::filesystem::path& output) const {
    struct stat file{};
    if (stat(output.c_str(), &file) == 0 && identities_.contains({file.st_dev, file.st_ino}))
        throw UsageError("'{}' is an input, and would be overwritten. Choose another output.",
                         output.string());
}

void requireBandsOutput(const std::string& output, const std::string& input) {
    if (std::ranges::count(std::array{"tif", "tiff", "fits", "fit", "fts"}, extensionOf(output)) ==
        0)
        throw UsageError("The result is bands of real numbers, so '{}' must end in .tif or .fits.",
                         output);
    InputFiles({&input, 1}).protectFrom(output);
    requireWritable(output);
}

} // namespace evofilter
