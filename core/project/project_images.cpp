// The images of a project: finding them, keeping the pasted ones, and reading them.
#include "core/project/project_images.h"

#include "core/base/error.h"
#include "core/examples/examples.h"
#include "core/formats/image_file.h"
#include "core/formats/image_name.h"
#include "core/image/context.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"
#include "core/pairs/pair_files.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

namespace evofilter {
namespace {

namespace fs = std::filesystem;

void forEachImage(auto& project, const auto& visit) {
    for (auto& pair : project.pairs)
        for (auto* image : {&pair.source, &pair.target, &pair.weights})
            visit(*image);
}

bool isMissing(const fs::path& file) {
    std::error_code unreadable;
    return !fs::exists(file, unreadable);
}

std::size_t hashOf(const Image& image) {
    std::vector<cv::Mat> planes = image.planes;
    planes.push_back(image.alpha);
    const std::hash<std::string_view> hash;
    std::size_t sum = hash(describe(image));
    for (const cv::Mat& plane : planes)
        for (int y = 0; y < plane.rows; ++y)
            sum = (sum * 0x100000001b3) ^ hash({plane.ptr<char>(y), plane.cols * plane.elemSize()});
    return sum;
}

bool lacks(const ProjectImage& image) {
    return image.file.empty() && image.example.empty();
}

Image read(const ProjectImage& image, Image ImagePair::* role, bool firstPageOnly) {
    if (lacks(image))
        return {};
    return image.example.empty() ? readPages(image.file, firstPageOnly)
                                 : example(image.example).draw().*role;
}

ImagePair read(const ProjectPair& saved) {
    const Image source = read(saved.source, &ImagePair::source, saved.firstPagesOnly);
    const Image target = read(saved.target, &ImagePair::target, saved.firstPagesOnly);
    Image weights;
    if (!lacks(saved.weights))
        weights = weightsFor({source, target}, readPages(saved.weights.file, saved.firstPagesOnly));
    ImagePair pair = pairOf(source, target, weights);
    if (saved.alignment) {
        requireAlignmentFits(pair, *saved.alignment);
        pair = aligned(pair, *saved.alignment);
    }
    const cv::Point origin = saved.alignment ? alignedOrigin(*saved.alignment) : cv::Point();
    pair.weight = weightsOfRegions(pair, saved.regions, origin);
    if (saved.strokes.empty())
        return pair;
    // Without a stack of labels, only the page that the window shows has any.
    return {pair.target.pages() > 1 ? pair.source : firstPage(pair.source),
            paintedTarget(pair, saved.strokes, origin), pair.weight};
}

void requireComplete(const Project& project) {
    if (project.pairs.empty())
        throw Error("The project has no pair to train on.");
    for (std::size_t i = 0; i < project.pairs.size(); ++i)
        if (const ProjectPair& pair = project.pairs[i];
            lacks(pair.source) || (lacks(pair.target) && pair.strokes.empty()))
            throw Error("Pair {} of the project has no {}.", i + 1,
                        lacks(pair.source) ? "source" : "target");
    if (const std::vector<std::string> missing = missingFiles(project); !missing.empty())
        throw Error("The project's image '{}' has been moved or deleted. Open the project in the "
                    "window to locate it.",
                    missing.front());
}

} // namespace

std::vector<std::string> filesOf(const Project& project) {
    std::vector<std::string> files;
    forEachImage(project, [&](const ProjectImage& image) {
        if (const std::string file = fileOf(image.file);
            !file.empty() && std::ranges::count(files, file) == 0)
            files.push_back(file);
    });
    return files;
}

std::vector<std::string> missingFiles(const Project& project) {
    std::vector<std::string> files = filesOf(project);
    std::erase_if(files, std::not_fn(isMissing));
    return files;
}

Project relocated(Project project, const fs::path& lost, const fs::path& found) {
    forEachImage(project, [&](ProjectImage& image) {
        const fs::path file = fileOf(image.file);
        const std::string choice = image.file.substr(file.native().size());
        const fs::path guess =
            (found.parent_path() / file.lexically_relative(lost.parent_path())).lexically_normal();
        if (file == lost)
            image.file = found.string() + choice;
        else if (!file.empty() && isMissing(file) && guess != found && !isMissing(guess))
            image.file = guess.string() + choice;
    });
    return project;
}

Project without(Project project, std::span<const std::string> files) {
    forEachImage(project, [&](ProjectImage& image) {
        if (std::ranges::count(files, fileOf(image.file).string()) > 0)
            image = {};
    });
    for (ProjectPair& pair : project.pairs)
        if (lacks(pair.source))
            pair = {.target = pair.target,
                    .strokes = pair.strokes,
                    .firstPagesOnly = pair.firstPagesOnly};
    for (ProjectRun& run : project.runs)
        run.onPairs = false;
    return project;
}

void writePasted(Project& project, const fs::path& folder) {
    forEachImage(project, [&](ProjectImage& image) {
        if (image.pixels.empty())
            return;
        image.pasted = true;
        image.file = folder / fmt::format("pasted-{:016x}.{}", hashOf(image.pixels),
                                          image.pixels.depth() == Depth::Float32 ? "tif" : "png");
        if (!isMissing(image.file))
            return;
        std::error_code reportedBelow;
        fs::create_directory(folder, reportedBelow);
        writeImage(image.file, image.pixels);
    });
}

void readPasted(Project& project) {
    forEachImage(project, [](ProjectImage& image) {
        if (!image.pasted)
            return;
        image = {.pixels = readImage(image.file)};
        image.pixels.name = "pasted image";
    });
}

Image readPages(const std::string& file, bool firstOnly) {
    Image image = readImage(file);
    // Each of a microscope's channels was a page to the first release.
    const bool hasChannels =
        contextOf(image).microscopy && image.channels() > 1 && !metadataOf(image).rgb;
    if (!firstOnly || (image.pages() == 1 && !hasChannels) || fileOf(file) != file)
        return image;
    image.name += hasChannels ? "[page=1,band=1]" : "[page=1]";
    return hasChannels ? withBands(image, std::array{0}) : firstPage(std::move(image));
}

Image weightsFor(const ImagePair& pair, const Image& image) {
    const cv::Mat weights = weightsFrom(image);
    requireWeightsFit(pair, weights, image.name);
    return withMetadata({.planes = {weights}, .name = image.name},
                        {.rows = metadataOf(image).rows});
}

ImagePair pairOf(const Image& source, const Image& target, const Image& weights) {
    const RowOrder rows = metadataOf(source).rows;
    return {source, inRowOrder(target, rows),
            weights.empty() ? cv::Mat() : inRowOrder(weights, rows).planes.front()};
}

void requireAlignmentFits(const ImagePair& pair, const Alignment& alignment) {
    const cv::Rect target(alignment.offset, pair.target.size());
    if (alignment.reach < 0 || (target & cv::Rect({}, pair.source.size())).empty())
        throw Error("The saved alignment does not fit {}.", pair.source.name);
}

std::vector<ImagePair> readPairs(const Project& project, const std::stop_token& stop) {
    requireComplete(project);
    std::vector<ImagePair> pairs(project.pairs.size());
    tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
        throwIfStopped(stop);
        pairs[i] = read(project.pairs[i]);
    });
    return pairs;
}

} // namespace evofilter
