// One pair as the window knows it.
#include "ui/model/pair_entry.h"

#include "core/examples/examples.h"
#include "core/image/pages.h"
#include "core/pairs/pair_files.h"
#include "core/project/project_images.h"
#include "core/training/trainer.h"
#include "ui/support/job_queue.h"
#include "ui/support/shared_pixels.h"
#include "ui/support/text.h"

namespace evofilter::ui {
namespace {

ImageRecipe recipeOf(const LoadedImage& loaded) {
    if (loaded.example != nullptr)
        return {.example = toQt(loaded.example->name)};
    return loaded.path.isEmpty() ? ImageRecipe{.pixels = loaded.image}
                                 : ImageRecipe{.path = loaded.path};
}

} // namespace

void PairEntry::setImage(Role role, LoadedImage image) {
    images_[static_cast<std::size_t>(role)] = std::move(image);
    if (role == Role::Source)
        regions_.clear();
    builtIn_ = images_[0].example != nullptr && images_[1].example != nullptr;
    imagesChanged();
}

void PairEntry::swap() {
    std::ranges::reverse(images_);
    for (LoadedImage& each : images_)
        each.example = nullptr;
    if (images_[0].image.size() != images_[1].image.size())
        regions_.clear();
    imagesChanged();
}

void PairEntry::setWeights(Image weights) {
    weights_ = std::move(weights);
    asLoaded_ = pairOf(asLoaded_.source, asLoaded_.target, weights_);
    derivePair();
}

void PairEntry::setRegions(std::vector<PixelRegion> regions) {
    regions_ = std::move(regions);
    derivePair();
}

void PairEntry::takeRegions(const PairEntry& copy) {
    regions_ = copy.regions_;
    pair_.weight = copy.pair_.weight;
}

void PairEntry::setMisalignment(std::optional<Alignment> found) {
    checked_ = true;
    misalignment_ = found;
}

void PairEntry::setAligned(bool on) {
    const bool wanted = on && misalignment_;
    if (std::exchange(aligned_, wanted) != wanted)
        derivePair();
}

void PairEntry::setStrokes(std::vector<Stroke> strokes) {
    strokes_ = std::move(strokes);
    needsPaint_ = true;
}

Image PairEntry::paint() const {
    if (strokes_.empty() || !has(Role::Source))
        return {};
    return paintedTarget({pair_.source, unpainted_}, strokes_, origin());
}

void PairEntry::setPainted(Image painted) {
    painted_ = std::move(painted);
    needsPaint_ = false;
    takePaint();
}

QString PairEntry::weightName() const {
    return toQt(weights_.name);
}

cv::Point PairEntry::origin() const {
    return aligned_ && misalignment_ ? alignedOrigin(*misalignment_) : cv::Point();
}

PairRecipe PairEntry::recipe() const {
    return {.source = recipeOf(loaded(Role::Source)),
            .target = recipeOf(loaded(Role::Target)),
            .weights = weightName(),
            .regions = regions_,
            .alignment = aligned_ ? misalignment_ : std::nullopt,
            .strokes = strokes_,
            .firstPagesOnly = pair_.source.pages() < wholeSource_.pages()};
}

QString PairEntry::misalignment() const {
    if (!misalignment_)
        return {};
    ImagePair named = asLoaded();
    for (Image* image : {&named.source, &named.target})
        image->name = fileName(image->name).toStdString();
    return toQt(describe(named, *misalignment_));
}

QString PairEntry::mismatch() const {
    return complete() ? failureOf([this] { requireTrainable(pair_); }) : QString();
}

void PairEntry::imagesChanged() {
    checked_ = aligned_ = false;
    misalignment_.reset();
    // Strokes that wait for their source are kept.
    if (!painted_.empty() || needsPaint_)
        strokes_.clear();
    painted_ = {};
    asLoaded_ = pairOf(loaded(Role::Source).image, loaded(Role::Target).image, weights_);
    derivePair();
}

void PairEntry::derivePair() {
    pair_ = asLoaded_;
    aligned_ = aligned_ && (weights_.empty() || weightsFit(pair_, pair_.weight));
    if (aligned_ && misalignment_)
        pair_ = evofilter::aligned(pair_, *misalignment_);
    pair_.weight = weightsOfRegions(pair_, regions_, origin());
    wholeSource_ = pair_.source;
    if (!sharePixels(std::exchange(unpainted_, pair_.target), pair_.target))
        painted_ = {};
    if (painted_.empty())
        needsPaint_ = !strokes_.empty();
    takePaint();
}

void PairEntry::takePaint() {
    pair_.source =
        painted_.empty() || painted_.pages() > 1 ? wholeSource_ : firstPage(wholeSource_);
    pair_.target = painted_.empty() ? unpainted_ : painted_;
}

} // namespace evofilter::ui
