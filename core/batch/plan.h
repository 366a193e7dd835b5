// Decides which file `apply` writes for each input, before it writes any.
#pragma once

#include "core/image/depth.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace evofilter {

struct ApplyOptions {
    std::string filter{};
    /// Images, and folders of images.
    std::vector<std::string> inputs{};
    std::string output{};
    /// The extension for the files in an output folder; empty to keep each input's.
    std::string format{};
    /// Leaves out the jobs whose output is there. Writes are atomic, so such a file is finished.
    bool skipExisting = false;
    /// For a classifier: its confidence in each class, in place of the labels.
    bool scores = false;
    /// The depth of a classifier's maps. They get a format that keeps their values.
    std::optional<Depth> labels{};
};

struct ApplyJob {
    std::filesystem::path input;
    std::filesystem::path output;
    bool scores = false;
};

/// Makes the output folder if there is to be one. Throws a UsageError if an output would replace
/// an input or another output.
std::vector<ApplyJob> planJobs(const ApplyOptions& options);

} // namespace evofilter
