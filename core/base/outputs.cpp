// Checks on the places that a command writes to.
#include "core/base/outputs.h"

#include "core/base/error.h"

namespace evofilter {

void makeFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw Error("Cannot make the folder '{}': {}.", folder.string(), error.message());
}

} // namespace evofilter
