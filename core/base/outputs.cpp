// Checks on the places that a command writes to.
#include "core/base/outputs.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <sys/stat.h>

namespace evofilter {

InputFiles::InputFiles(std::span<const std::string> paths) {
    for (const std::string& path : paths)
        if (struct stat file{}; stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode))
            identities_.emplace(file.st_dev, file.st_ino);
}

void InputFiles::protectFrom(const std::filesystem::path& output) const {
    struct stat file{};
    if (stat(output.c_str(), &file) == 0 && identities_.contains({file.st_dev, file.st_ino}))
        throw UsageError("'{}' is an input, and would be overwritten. Choose another output.",
                         output.string());
}

void requireTiffOutput(const std::string& output, const std::string& input) {
    if (const std::string kind = extensionOf(output); kind != "tif" && kind != "tiff")
        throw UsageError("The result is bands of real numbers, so '{}' must end in .tif.", output);
    InputFiles({&input, 1}).protectFrom(output);
    requireWritable(output);
}

void makeFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw Error("Cannot make the folder '{}': {}.", folder.string(), error.message());
}

} // namespace evofilter
