// Decides which file `apply` writes for each input, before it writes any.
#include "core/batch/plan.h"

#include "core/base/files.h"
#include "core/base/outputs.h"
#include "core/base/text.h"
#include "core/image/image_file.h"
#include "core/image/image_folder.h"
#include "core/image/sidecars.h"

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

std::vector<std::string> listImages(const std::vector<std::string>& inputs) {
    std::vector<std::string> images;
    for (const std::string& input : inputs)
        std::ranges::copy(isFolder(input) ? imagesIn(input) : std::vector{input},
                          std::back_inserter(images));
    return images;
}

fs::path nameInFolder(const fs::path& input, const std::string& format) {
    if (!format.empty())
        return input.filename().replace_extension(format);
    if (hasExtensionIn(imageExtensions(), input))
        return input.filename();
    // TIFF holds all that FITS, ENVI and the other formats that are only read do.
    const bool onlyRead =
        hasExtensionIn(readableExtensions(), input) || !enviHeaderFor(input).empty();
    return input.filename().replace_extension(onlyRead ? "tif" : "png");
}

/// Empty for the input's own.
std::string formatFor(const fs::path& input, const ApplyOptions& options) {
    if (!options.format.empty() || (!options.scores && !options.labels))
        return options.format;
    const std::string usual = extensionOf(nameInFolder(input, {}));
    return options.scores || options.labels == Depth::Float32 || usual.starts_with("tif") ? "tif"
                                                                                          : "png";
}

std::vector<ApplyJob> jobsIntoFolder(const std::vector<std::string>& images,
                                     const ApplyOptions& options) {
    if (!options.format.empty())
        requireImageName(nameInFolder("image", options.format), "--format");
    std::vector<ApplyJob> jobs;
    std::map<fs::path, std::string> inputOf;
    for (const std::string& image : images) {
        const fs::path output = options.output / nameInFolder(image, formatFor(image, options));
        if (const auto [first, isNew] = inputOf.emplace(output, image); isNew)
            jobs.push_back({image, output});
        else if (first->second != image)
            throw UsageError("'{}' and '{}' would both be written to '{}'.", first->second, image,
                             output.string());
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

std::vector<ApplyJob> planJobs(const ApplyOptions& options) {
    if (isStandardOutput(options.output))
        throw UsageError("'apply' writes to a file or a folder, not to standard output.");
    std::vector<std::string> inputs = listImages(options.inputs);
    const fs::path output = options.output;
    const bool intoFolder =
        isFolder(output) || !output.has_extension() || (inputs.size() > 1 && !isImageName(output));
    std::vector<ApplyJob> jobs =
        intoFolder ? jobsIntoFolder(inputs, options) : std::vector{jobIntoFile(inputs, options)};

    inputs.push_back(options.filter);
    const InputFiles inputFiles(inputs);
    // The folder comes first: a path such as "new/../photos" leads nowhere until it exists.
    if (intoFolder)
        makeFolder(output);
    for (ApplyJob& job : jobs)
        job.scores = options.scores;
    for (const ApplyJob& job : jobs)
        inputFiles.protectFrom(job.output);
    if (std::error_code unknown; options.skipExisting)
        std::erase_if(jobs, [&](const ApplyJob& job) { return fs::exists(job.output, unknown); });
    return jobs;
}

} // namespace evofilter
