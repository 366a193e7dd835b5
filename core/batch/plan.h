// Decides which file `apply` writes for each input, before it writes any.
#pragma once

#include "core/base/error.h"
#include "core/filter/input_scale.h"
#include "core/image/depth.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace evofilter {

/// What becomes of the files in an output folder that have the name of a result.
enum class Existing : std::uint8_t {
    Refuse,
    Overwrite,
    /// Writes are atomic, so a result that is there is finished.
    Skip,
};

struct ApplyOptions {
    std::string filter{};
    /// Images, and folders of images.
    std::vector<std::string> inputs{};
    /// Further files that no result may replace, such as the images of an open project.
    std::vector<std::string> kept{};
    std::string output{};
    /// The extension for the files in an output folder; empty to keep each input's.
    std::string format{};
    Existing existing = Existing::Refuse;
    /// Whether each input's folders are made again within the output folder.
    bool keepPaths = false;
    /// For a classifier: its confidence in each class, in place of the labels.
    bool scores = false;
    /// The depth of a classifier's maps. They get a format that keeps their values.
    std::optional<Depth> labels{};
    InputScale scale{};
};

struct ApplyJob {
    std::filesystem::path input;
    std::filesystem::path output;
    bool scores = false;
    InputScale scale{};
};

struct ApplyPlan {
    std::vector<ApplyJob> jobs{};
    /// Sentences that name or count the files that are left out.
    std::vector<std::string> notes{};
};

/// Results would replace these files, and the user has not said what is to happen then.
class OutputsExist : public UsageError {
public:
    explicit OutputsExist(std::vector<std::string> existing);

    std::vector<std::string> files;
};

/// Makes the output folder if there is to be one. Throws a UsageError if an output would replace
/// an input or another output, and OutputsExist if it would replace any other file in that folder.
ApplyPlan planJobs(const ApplyOptions& options);

} // namespace evofilter
