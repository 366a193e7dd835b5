// Decides which file `apply` writes for each input, before it writes any.
#include "core/batch/plan.h"

#include "core/base/files.h"
#include "core/base/outputs.h"
#include "core/base/text.h"
#include "core/formats/image_file.h"
#include "core/formats/image_folder.h"
#include "core/formats/image_name.h"
#include "core/formats/input_files.h"
#include "core/formats/sidecars.h"

#include <algorithm>
#include <map>

namespace evofilter {
namespace {

namespace fs = std::filesystem;

bool hasExtensionIn(const std::vector<std::string>& extensions, const fs::path& path) {
    return std::ranges::count(extensions, extensionOf(path)) > 0;
}

void requireImageName(const fs::path& path, std::string_view what) {
    if (!hasExtensionIn(imageExtensions(), path))
        throw UsageError("{} must be {}.", what, alternatives(imageExtensions()));
}

std::vector<std::string> listImages(const std::vector<std::string>& inputs,
                                    std::vector<std::string>& notes) {
    std::vector<std::string> images;
    for (const std::string& input : inputs) {
        const FolderImages found = isFolder(input) ? imagesIn(input) : FolderImages{{input}};
        images.insert(images.end(), found.images.begin(), found.images.end());
        if (!found.note.empty())
            notes.push_back(found.note);
    }
    return images;
}

fs::path nameInFolder(const fs::path& input, const std::string& format) {
    fs::path name = plainName(input).filename();
    if (!format.empty())
        return name.replace_extension(format);
    if (hasExtensionIn(imageExtensions(), name))
        return name;
    // TIFF holds all that ENVI and the other formats that are only read do.
    const bool onlyRead =
        hasExtensionIn(readableExtensions(), name) || !enviHeaderFor(fileOf(input)).empty();
    return name.replace_extension(onlyRead ? "tif" : "png");
}

/// The input's folders as they were typed, from the root if the path is absolute.
fs::path foldersOf(const fs::path& input) {
    fs::path folders = fileOf(input).lexically_normal().parent_path().relative_path();
    if (!folders.empty() && *folders.begin() == "..")
        throw UsageError("--keep-paths would put the result of '{}' outside the output folder. Run "
                         "the command from a folder above the inputs.",
                         input.string());
    return folders;
}

/// Empty for the input's own.
std::string formatFor(const fs::path& input, const ApplyOptions& options) {
    if (!options.format.empty() || (!options.scores && !options.labels))
        return options.format;
    const std::string usual = extensionOf(nameInFolder(input, {}));
    if (usual.starts_with("tif") || usual.starts_with('f'))
        return {};
    return options.scores || options.labels == Depth::Float32 ? "tif" : "png";
}

std::string_view foldersAdvice(const fs::path& one, const fs::path& other) {
    return one.parent_path() == other.parent_path() ? "" : " --keep-paths keeps their folders.";
}

std::vector<ApplyJob> jobsIntoFolder(const std::vector<std::string>& images,
                                     const ApplyOptions& options) {
    if (!options.format.empty())
        requireImageName(nameInFolder("image", options.format), "--format");
    std::vector<ApplyJob> jobs;
    std::map<fs::path, std::string> inputOf;
    for (const std::string& image : images) {
        const fs::path output = options.output / (options.keepPaths ? foldersOf(image) : "") /
                                nameInFolder(image, formatFor(image, options));
        if (const auto [first, isNew] = inputOf.emplace(output, image); isNew)
            jobs.push_back({image, output});
        else if (first->second != image)
            throw UsageError("'{}' and '{}' would both be written to '{}'.{}", first->second, image,
                             output.string(), foldersAdvice(first->second, image));
    }
    return jobs;
}

ApplyJob jobIntoFile(const std::vector<std::string>& images, const ApplyOptions& options) {
    if (images.size() > 1)
        throw UsageError("{} images cannot go into the one file '{}'. Name a folder.",
                         images.size(), options.output);
    if (!options.format.empty())
        throw UsageError("--format is for an output folder; the name '{}' already gives a format.",
                         options.output);
    requireImageName(options.output, fmt::format("The extension of '{}'", options.output));
    return {images.front(), options.output};
}

} // namespace

OutputsExist::OutputsExist(std::vector<std::string> existing)
    : UsageError("The results would replace {}. Choose another folder, or give --overwrite or "
                 "--skip-existing.",
                 someOf(existing)),
      files(std::move(existing)) {}

ApplyPlan planJobs(const ApplyOptions& options) {
    if (isStandardOutput(options.output))
        throw UsageError("'apply' writes to a file or a folder, not to standard output.");
    ApplyPlan plan;
    std::vector<std::string> inputs = listImages(options.inputs, plan.notes);
    const fs::path output = options.output;
    const bool intoFolder = isFolder(output) || !output.has_extension() ||
                            ((options.keepPaths || inputs.size() > 1) && !isImageName(output));
    const std::vector<ApplyJob> jobs =
        intoFolder ? jobsIntoFolder(inputs, options) : std::vector{jobIntoFile(inputs, options)};

    inputs.push_back(options.filter);
    inputs.insert(inputs.end(), options.kept.begin(), options.kept.end());
    const InputFiles inputFiles(inputs);
    std::vector<std::string> existing;
    for (const ApplyJob& job : jobs) {
        // The folder comes first: a path such as "new/../photos" leads nowhere until it exists.
        if (intoFolder)
            makeFolder(job.output.parent_path());
        inputFiles.protectFrom(job.output);
        std::error_code unknown;
        const bool exists = fs::exists(job.output, unknown);
        if (exists)
            existing.push_back(job.output);
        if (!exists || options.existing != Existing::Skip)
            plan.jobs.push_back({job.input, job.output, options.scores, options.scale});
    }
    if (!existing.empty() && intoFolder && options.existing == Existing::Refuse)
        throw OutputsExist(std::move(existing));
    if (!existing.empty() && options.existing == Existing::Skip)
        plan.notes.push_back(
            fmt::format("Skipped, since they are there already: {}.", someOf(existing)));
    return plan;
}

} // namespace evofilter
