// What `train` learns from: its files, folders, weights and region, or a project, made into pairs.
#include "app/cli/train_inputs.h"

#include "core/base/error.h"
#include "core/formats/image_file.h"
#include "core/formats/image_folder.h"
#include "core/image/metadata.h"
#include "core/pairs/alignment.h"
#include "core/pairs/pair_files.h"
#include "core/project/project_images.h"
#include "core/training/trainer.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace evofilter::cli {

TrainInputs::TrainInputs(InputOptions options) : options_(std::move(options)) {
    if (!options_.project) {
        findImages();
        findWeights();
        return;
    }
    if (!options_.weights.empty() || options_.region || options_.align)
        throw UsageError("A project has its own weights, regions and alignment, so --weights, "
                         "--region and --align do not go with it.");
    images_ = filesOf(*options_.project);
    images_.push_back(options_.images.front());
}

void TrainInputs::findImages() {
    const std::vector<std::string>& given = options_.images;
    if (given.empty())
        throw UsageError("Name a source and its target, or a folder of each, or a project.");
    if (given.size() % 2 != 0)
        throw UsageError("Images come in pairs of a source and its target, and '{}' has no target.",
                         given.back());
    for (std::size_t i = 0; i < given.size(); i += 2) {
        const std::string& source = given[i];
        const std::string& target = given[i + 1];
        if (isFolder(source) != isFolder(target))
            throw UsageError("A folder goes with another folder, and '{}' is not one.",
                             isFolder(source) ? target : source);
        const MatchedFolders matched =
            isFolder(source) ? matchFolders(source, target) : MatchedFolders{{source, target}};
        images_.insert(images_.end(), matched.files.begin(), matched.files.end());
        if (!matched.note.empty())
            notes_.push_back(matched.note);
    }
}

void TrainInputs::findWeights() {
    weights_ = options_.weights;
    const std::size_t pairs = images_.size() / 2;
    if (weights_.size() > 1 && weights_.size() != pairs)
        throw UsageError("There are {} weight images for {} pair{}. Give one for all, one for "
                         "each, or a folder.",
                         weights_.size(), pairs, pairs == 1 ? "" : "s");
    if (weights_.size() != 1 || !isFolder(weights_.front()))
        return;
    std::vector<std::string> sources(pairs);
    for (std::size_t i = 0; i < pairs; ++i)
        sources[i] = images_[2 * i];
    const auto [images, leftOut] = imagesIn(options_.weights.front());
    weights_ = partnersByName(sources, images);
    if (!leftOut.empty())
        notes_.push_back(leftOut);
    if (std::ranges::all_of(weights_, &std::string::empty))
        throw Error("No weight image in '{}' has the name of a source, such as {}.",
                    options_.weights.front(), sources.front());
}

std::vector<std::string> TrainInputs::files() const {
    std::vector<std::string> all = images_;
    all.insert(all.end(), weights_.begin(), weights_.end());
    return all;
}

std::vector<ImagePair> TrainInputs::read(const std::stop_token& stop) {
    std::vector<ImagePair> pairs =
        options_.project ? readPairs(*options_.project, stop) : readPairs(images_, stop);
    for (const ImagePair& pair : pairs)
        for (const Image* image : {&pair.source, &pair.target})
            if (std::string note = readingNote(*image); !note.empty())
                notes_.push_back(std::move(note));
    if (options_.project)
        return pairs;
    if (!weights_.empty())
        addWeights(pairs, stop);
    if (options_.region)
        for (ImagePair& pair : pairs)
            pair.weight = weightsWithin(pair, *options_.region);
    checkAlignment(pairs, stop);
    return pairs;
}

void TrainInputs::addWeights(std::vector<ImagePair>& pairs, const std::stop_token& stop) {
    if (weights_.size() == pairs.size()) {
        tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
            throwIfStopped(stop);
            if (weights_[i].empty())
                return;
            pairs[i].weight =
                weightsFrom(inRowOrder(readImage(weights_[i]), metadataOf(pairs[i].source).rows));
            requireWeightsFit(pairs[i], pairs[i].weight, weights_[i]);
        });
    } else {
        const cv::Mat weights = weightsFrom(
            inRowOrder(readImage(weights_.front()), metadataOf(pairs.front().source).rows));
        const auto fits = [&](const ImagePair& pair) { return weightsFit(pair, weights); };
        if (std::ranges::none_of(pairs, fits))
            requireWeightsFit(pairs.front(), weights, weights_.front());
        for (ImagePair& pair : pairs)
            pair.weight = fits(pair) ? weights : cv::Mat();
    }

    std::vector<std::string> without;
    for (const ImagePair& pair : pairs)
        if (pair.weight.empty())
            without.push_back(pair.source.name);
    if (!without.empty())
        notes_.push_back(fmt::format("No weight image has the {} of {}, so all pixels count there.",
                                     weights_.size() == 1 ? "size" : "name", someOf(without)));
}

void TrainInputs::checkAlignment(std::vector<ImagePair>& pairs, const std::stop_token& stop) {
    if (options_.labels && options_.align)
        throw UsageError(
            "--align cannot match a label map with its source. Give them the same size.");
    if (options_.labels) {
        std::ranges::for_each(pairs, requireTrainable);
        return;
    }
    const std::vector<std::optional<Alignment>> found = findMisalignments(pairs, stop);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        ImagePair& pair = pairs[i];
        std::string note;
        if (const std::optional<Alignment>& alignment = found[i]) {
            note = describe(pair, *alignment);
            if (options_.align)
                pair = aligned(pair, *alignment);
            note += options_.align
                        ? fmt::format(" Aligned them by cropping to {} x {}.",
                                      pair.source.size().width, pair.source.size().height)
                        : " --align crops them to the part that they share.";
            notes_.push_back(note);
        } else if (options_.align) {
            note = "--align found no clear match between them.";
        }
        try {
            requireTrainable(pair);
        } catch (const Error& error) {
            throw Error("{}{}{}", error.what(), note.empty() ? "" : " ", note);
        }
    }
    if (options_.align && std::ranges::none_of(found, &std::optional<Alignment>::has_value))
        notes_.emplace_back("--align found no shift, and changed nothing.");
}

} // namespace evofilter::cli
