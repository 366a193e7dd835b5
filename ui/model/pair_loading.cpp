// The slow part of loading pairs.
#include "ui/model/pair_loading.h"

#include "core/examples/examples.h"
#include "core/image/image_file.h"
#include "core/image/image_folder.h"
#include "core/image/metadata.h"
#include "core/project/project_images.h"
#include "core/training/pair_files.h"
#include "ui/support/text.h"

#include <QFileInfo>

namespace evofilter::ui {
namespace {

LoadedImage fromFile(const Image& image) {
    return forDisplay(image, nullptr, QFile::decodeName(image.name.c_str()));
}

} // namespace

LoadedImage forDisplay(const Image& image, const Example* example, const QString& path) {
    return {.image = image,
            .range = displayRange(image),
            .example = example,
            .path = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath()};
}

cv::Mat readWeights(const QString& path, const ImagePair& pair) {
    cv::Mat weights = weightsFrom(readImage(toPath(path)));
    requireWeightsFit(pair, weights, path.toStdString());
    return weights;
}

PairEntry entryFrom(const PairRecipe& recipe, int id) {
    PairEntry entry(id);
    for (const Role role : roles) {
        const ImageRecipe& image = role == Role::Source ? recipe.source : recipe.target;
        if (!image.example.isEmpty()) {
            const Example& known = example(image.example.toStdString());
            const ImagePair drawn = known.draw();
            entry.setImage(role,
                           forDisplay(role == Role::Source ? drawn.source : drawn.target, &known));
        } else if (!image.path.isEmpty()) {
            entry.setImage(role, fromFile(readImage(toPath(image.path))));
        } else if (!image.pixels.empty()) {
            entry.setImage(role, forDisplay(image.pixels));
        }
    }
    if (!recipe.weights.isEmpty())
        entry.setWeights(readWeights(recipe.weights, entry.asLoaded()), recipe.weights);
    if (recipe.alignment && entry.complete()) {
        requireAlignmentFits(entry.asLoaded(), *recipe.alignment);
        entry.setMisalignment(recipe.alignment);
        entry.setAligned(true);
    }
    entry.setRegions(recipe.regions);
    for (const Stroke& stroke : recipe.strokes)
        entry.editStrokes([&](StrokeHistory& strokes) { strokes.add(stroke); });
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
