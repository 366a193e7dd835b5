// The slow part of loading pairs.
#include "ui/model/pair_loading.h"

#include "core/examples/examples.h"
#include "core/formats/image_file.h"
#include "core/formats/image_folder.h"
#include "core/image/metadata.h"
#include "core/pairs/pair_files.h"
#include "core/project/project_images.h"
#include "ui/support/job_queue.h"
#include "ui/support/text.h"

#include <QFileInfo>

#include <future>

namespace evofilter::ui {
namespace {

LoadedImage fromFile(const Image& image) {
    return forDisplay(image, nullptr, QFile::decodeName(image.name.c_str()));
}

ImageReply replyTo(const ImageRequest& request) {
    ImageReply reply{.role = request.role};
    reply.failure = failureOf([&] {
        reply.image = forDisplay(request.readPicture ? request.readPicture()
                                                     : readImage(toPath(request.path)),
                                 nullptr, request.path);
    });
    return reply;
}

} // namespace

LoadedImage forDisplay(const Image& image, const Example* example, const QString& path) {
    return {.image = image,
            .range = displayRange(image),
            .example = example,
            .path = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath()};
}

std::vector<ImageReply> readImages(std::span<const ImageRequest> requests) {
    std::vector<std::future<ImageReply>> reads;
    for (const ImageRequest& request : requests)
        reads.push_back(std::async(std::launch::async, replyTo, request));
    std::vector<ImageReply> replies;
    std::ranges::transform(reads, std::back_inserter(replies), &std::future<ImageReply>::get);
    return replies;
}

PairEntry entryFrom(const PairRecipe& recipe, int id) {
    PairEntry entry(id);
    ImagePair drawn;
    for (const Role role : roles) {
        const ImageRecipe& image = role == Role::Source ? recipe.source : recipe.target;
        if (!image.example.isEmpty()) {
            const Example& known = example(image.example.toStdString());
            if (entry.loaded(Role::Source).example != &known)
                drawn = known.draw();
            entry.setImage(role,
                           forDisplay(role == Role::Source ? drawn.source : drawn.target, &known));
        } else if (!image.path.isEmpty()) {
            entry.setImage(role, fromFile(readPages(toPath(image.path), recipe.firstPagesOnly)));
        } else if (!image.pixels.empty()) {
            entry.setImage(role, forDisplay(image.pixels));
        }
    }
    if (!recipe.weights.isEmpty())
        entry.setWeights(
            weightsFor(entry.asLoaded(), readPages(toPath(recipe.weights), recipe.firstPagesOnly)));
    if (recipe.alignment && entry.complete()) {
        requireAlignmentFits(entry.asLoaded(), *recipe.alignment);
        entry.setMisalignment(recipe.alignment);
        entry.setAligned(true);
    }
    entry.setRegions(recipe.regions);
    entry.setStrokes(recipe.strokes);
    entry.setPainted(entry.paint());
    return entry;
}

QString readingNotes(std::span<const PairEntry> entries, const std::string& first) {
    constexpr int mostTold = 4;
    QStringList notes{toQt(first)};
    for (const PairEntry& entry : entries)
        for (const Role role : roles)
            notes << toQt(readingNote(entry.loaded(role).image));
    notes.removeAll(QString());
    return notes.mid(0, mostTold).join(' ') + (notes.size() > mostTold ? " …" : "");
}

FolderContents readFolders(const QString& sources, const QString& targets,
                           const std::stop_token& stop) {
    const MatchedFolders matched = matchFolders(toPath(sources), toPath(targets));
    const std::vector<ImagePair> pairs = readPairs(matched.files, stop);
    FolderContents contents{.misalignments = findMisalignments(pairs, stop), .note = matched.note};
    for (const ImagePair& pair : pairs)
        contents.pairs.push_back({fromFile(pair.source), fromFile(pair.target)});
    return contents;
}

} // namespace evofilter::ui
