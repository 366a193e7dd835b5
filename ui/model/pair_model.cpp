// The pairs, which of them is shown, and their loading. A load that fails changes nothing.
#include "ui/model/pair_model.h"

#include "core/base/error.h"
#include "core/examples/examples.h"
#include "core/formats/image_file.h"
#include "core/formats/image_folder.h"
#include "core/image/pages.h"
#include "core/pairs/pair_files.h"
#include "core/project/project_images.h"
#include "ui/model/image_choice.h"
#include "ui/model/offered_images.h"
#include "ui/model/pair_memory.h"
#include "ui/support/shared_pixels.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <opencv2/core.hpp>

#include <ranges>

namespace evofilter::ui {
namespace {

QString exampleLeft() {
    return PairModel::tr("The example has made way for your own images. Undo brings it back.");
}

bool haveSameLabels(const Image& a, const Image& b) {
    const auto equal = [](const cv::Mat& x, const cv::Mat& y) {
        return cv::norm(x, y, cv::NORM_INF) == 0;
    };
    return !b.empty() &&
           std::ranges::equal(pagesOf(a), pagesOf(b), [&](const Image& x, const Image& y) {
               return describe(x) == describe(y) && equal(x.alpha, y.alpha) &&
                      std::ranges::equal(x.planes, y.planes, equal);
           });
}

QString nameOfLoad(const QString& path) {
    return PairModel::tr("loading %1").arg(fileName(path.toStdString()));
}

} // namespace

PairModel::PairModel(History& history, std::function<std::vector<ImagePair>()> trainedOn)
    : history_(history), trainedOn_(std::move(trainedOn)), entries_{PairEntry(++lastId_)} {
    for (const JobQueue* jobs : {&checks_, &paints_}) {
        connect(jobs, &JobQueue::failed, this, &PairModel::stateChanged);
        connect(jobs, &JobQueue::failed, this, &PairModel::failed);
    }
    connect(&history, &History::changed, this, [this] {
        if (!history_.pending())
            awaited_.clear();
        emit stateChanged();
    });
}

void PairModel::open(Role role, const QString& path) {
    load(nameOfLoad(path), {{role, path}});
}

void PairModel::open(Role role, const QStringList& paths) {
    const auto folders =
        std::ranges::count_if(paths, [](const QString& path) { return isFolder(toPath(path)); });
    if (folders == 2 && paths.size() == 2) {
        addFolders(paths[0], paths[1]);
    } else if (folders > 0) {
        emit failed(tr("Folders come in twos: one of sources, and one of their targets."));
    } else if (paths.size() == 1) {
        open(role, paths[0]);
    } else if (paths.size() == 2) {
        load(tr("loading the pair"), {{Role::Source, paths[0]}, {Role::Target, paths[1]}});
    } else {
        emit failed(tr("Those are %1 files. Give one image, a source and a target, or two folders.")
                        .arg(paths.size()));
    }
}

void PairModel::open(Role role, const QMimeData& data) {
    if (const QStringList files = filesIn(data); !files.isEmpty())
        open(role, files);
    else if (holdsPicture(data))
        load(tr("pasting an image"), {{.role = role, .readPicture = pictureReader(data)}});
    else
        emit failed(tr("The clipboard holds no image. Copy a picture or its file first."));
}

void PairModel::open(const Example& example) {
    const auto recipeOf = [](const Example& each) {
        const ImageRecipe image{.example = toQt(each.name)};
        return PairRecipe{image, image};
    };
    std::vector recipes{recipeOf(example)};
    std::ranges::transform(example.more(), std::back_inserter(recipes), recipeOf);
    restore(std::move(recipes), [this] { emit exampleOpened(); });
}

void PairModel::paste(Role role) {
    const QMimeData nothing;
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    open(role, data != nullptr ? *data : nothing);
}

void PairModel::readAs(Role role, const QString& path) {
    load(nameOfLoad(path), {{role, path}}, true);
}

void PairModel::openWeights(const QString& path, bool forAll) {
    history_.prepare([file = toPath(path), pair = current().asLoaded()](
                         const std::stop_token&) { return weightsFor(pair, readImage(file)); },
                     [this, path, forAll, id = current().id()](const Image& weights) {
                         const auto takesThem = [&](const PairEntry& entry) {
                             return (forAll || entry.id() == id) &&
                                    weightsFit(entry.asLoaded(), weights.planes.front());
                         };
                         if (std::ranges::any_of(entries_, takesThem))
                             edit(nameOfLoad(path), [&] {
                                 for (PairEntry& entry : entries_ | std::views::filter(takesThem))
                                     entry.setWeights(weights);
                             });
                     });
}

void PairModel::clearWeights() {
    emit editStarted();
    edit(tr("clearing the weights"), [this] {
        entries_[current_].setRegions({});
        entries_[current_].setWeights({});
    });
}

void PairModel::editRegions(const std::function<void(std::vector<PixelRegion>&)>& change) {
    const auto edited = [change](PairEntry entry) {
        std::vector<PixelRegion> regions = entry.regions();
        change(regions);
        entry.setRegions(std::move(regions));
        return entry;
    };
    history_.prepare(
        [edited, entry = current()](const std::stop_token&) { return edited(entry); },
        [this, edited, before = current().pair()](const PairEntry& copy) {
            PairEntry* entry = withId(copy.id());
            // A region belongs to the picture that it was drawn on.
            if (entry == nullptr || !sharePixels(entry->asLoaded().source, copy.asLoaded().source))
                return;
            const PairEntry after =
                sharePixelsAndWeights(entry->pair(), before) ? copy : edited(*entry);
            edit(after.regions().size() < entry->regions().size() ? tr("removing a region")
                                                                  : tr("adding a region"),
                 [&] { entry->takeRegions(after); });
        });
}

void PairModel::addStroke(const Stroke& stroke) {
    std::vector<Stroke> strokes = current().strokes();
    strokes.push_back(stroke);
    setStrokes(stroke.label ? tr("a stroke") : tr("erasing"), current().id(), std::move(strokes));
}

void PairModel::clearStrokes() {
    setStrokes(tr("clearing the strokes"), current().id(), {});
}

void PairModel::eraseClass(const Label& label) {
    for (const PairEntry& entry : entries_ | std::views::filter(&PairEntry::complete)) {
        std::vector<Stroke> strokes = entry.strokes();
        strokes.push_back({.label = label});
        setStrokes(tr("erasing"), entry.id(), std::move(strokes));
    }
}

// The history keeps only the strokes, since a painted target for each would fill the memory.
void PairModel::setStrokes(const QString& name, int id, std::vector<Stroke> strokes) {
    auto exchange = [this, id, other = std::move(strokes), shown = current().id()]() mutable {
        PairEntry& entry = *withId(id);
        entry.setStrokes(std::exchange(other, entry.strokes()));
        paintStrokes();
        select(static_cast<int>(withId(shown) - entries_.data()));
    };
    emit editStarted();
    exchange();
    history_.record(name, std::move(exchange));
}

std::vector<PairRecipe> PairModel::recipes() const {
    std::vector<PairRecipe> all;
    for (const PairEntry& entry : entries_)
        if (!entry.empty())
            all.push_back(entry.recipe());
    return all;
}

void PairModel::restore(std::vector<PairRecipe> recipes, const std::function<void()>& then) {
    history_.cancelPending();
    if (recipes.empty())
        recipes.emplace_back();
    const int firstId = lastId_ + 1;
    lastId_ += static_cast<int>(recipes.size());
    history_.prepare(
        [recipes = std::move(recipes), firstId](const std::stop_token& stop) {
            std::vector<PairEntry> entries;
            for (int id = firstId; const PairRecipe& recipe : recipes) {
                throwIfStopped(stop);
                entries.push_back(entryFrom(recipe, id++));
            }
            return entries;
        },
        [this, then](const std::vector<PairEntry>& entries) {
            entries_ = entries;
            current_ = 0;
            announceChange();
            if (then)
                then();
            history_.clear();
            tell(readingNotes(entries_));
        });
}

void PairModel::add() {
    emit editStarted();
    const PairEntry& last = entries_.back();
    if (last.empty() && !awaits(last.id(), Role::Source) && !awaits(last.id(), Role::Target)) {
        select(static_cast<int>(entries_.size()) - 1);
        return;
    }
    edit(tr("adding a pair"), [this] {
        current_ = static_cast<int>(entries_.size());
        entries_.emplace_back(++lastId_);
    });
}

void PairModel::addFolders(const QString& sources, const QString& targets) {
    history_.prepare(
        [=](const std::stop_token& stop) { return readFolders(sources, targets, stop); },
        [this](const FolderContents& contents) {
            const bool example = exampleCanGo();
            edit(tr("adding the folders"), [&] {
                if (example)
                    entries_.clear();
                else if (current().empty() && !history_.pending())
                    entries_.erase(entries_.begin() + current_);
                current_ = static_cast<int>(entries_.size());
                for (std::size_t i = 0; i < contents.pairs.size(); ++i) {
                    PairEntry& entry = entries_.emplace_back(++lastId_);
                    entry.setImage(Role::Source, contents.pairs[i][0]);
                    entry.setImage(Role::Target, contents.pairs[i][1]);
                    entry.setMisalignment(contents.misalignments[i]);
                }
            });
            tell((example ? exampleLeft() + ' ' : QString()) +
                 readingNotes(std::span(entries_).last(contents.pairs.size()), contents.note));
        });
}

void PairModel::remove() {
    emit editStarted();
    edit(tr("removing the pair"), [this] {
        entries_.erase(entries_.begin() + current_);
        if (entries_.empty())
            entries_.emplace_back(++lastId_);
        current_ = std::min(current_, static_cast<int>(entries_.size()) - 1);
    });
}

void PairModel::removeAll() {
    emit editStarted();
    history_.cancelPending();
    edit(tr("removing all pairs"), [this] {
        entries_ = {PairEntry(++lastId_)};
        current_ = 0;
    });
}

void PairModel::select(int index) {
    if (std::exchange(current_, index) == index)
        return;
    emit selected();
    emit stateChanged();
}

void PairModel::setRange(Role role, std::optional<DisplayRange> range) {
    entries_[current_].setRange(role, range == current().loaded(role).range ? std::nullopt : range);
    emit rangeChanged();
}

void PairModel::swap() {
    emit editStarted();
    edit(tr("swapping"), [this] { std::ranges::for_each(entries_, &PairEntry::swap); });
}

void PairModel::setAligned(bool on) {
    emit editStarted();
    const auto count = std::ranges::count_if(entries_, &PairEntry::misaligned);
    edit(on ? tr("aligning") : tr("removing the alignment"), [&] {
        for (PairEntry& entry : entries_)
            entry.setAligned(on);
    });
    if (on && std::ranges::none_of(entries_, &PairEntry::misaligned))
        emit noticed(tr("Aligned %1, by cropping to what source and target share. The files are "
                        "unchanged.")
                         .arg(count == 1 ? tr("the pair") : tr("%1 pairs").arg(count)));
}

const Image& PairModel::image(Role role) const {
    return role == Role::Source ? current().pair().source : current().pair().target;
}

DisplayRange PairModel::range(Role role) const {
    const LoadedImage& image = current().loaded(role);
    return image.chosenRange.value_or(image.range);
}

std::vector<ImagePair> PairModel::pairs() const {
    std::vector<ImagePair> all;
    for (const PairEntry& entry : entries_)
        if (entry.complete())
            all.push_back(entry.pair());
    return all;
}

const Example* PairModel::example() const {
    const Example* source = entries_.front().loaded(Role::Source).example;
    return holdsOnlyAnExample() && source != nullptr && !source->title.empty() &&
                   source == entries_.front().loaded(Role::Target).example
               ? source
               : nullptr;
}

bool PairModel::holdsOnlyAnExample() const {
    return std::ranges::any_of(entries_, &PairEntry::builtIn) &&
           std::ranges::all_of(
               entries_, [](const PairEntry& entry) { return entry.builtIn() || entry.empty(); });
}

bool PairModel::exampleCanGo() const {
    return holdsOnlyAnExample() && std::ranges::all_of(entries_, [](const PairEntry& entry) {
               return entry.strokes().empty() && entry.regions().empty() &&
                      entry.weightName().isEmpty();
           });
}

bool PairModel::awaits(int id, Role role) const {
    return std::ranges::count(awaited_, std::pair(id, role)) > 0;
}

bool PairModel::loading(Role role) const {
    return awaits(current().id(), role);
}

bool PairModel::loading() const {
    return history_.pending() || painting();
}

bool PairModel::complete() const {
    const auto settled = [](const PairEntry& entry) { return entry.complete() || entry.empty(); };
    return !loading() && std::ranges::any_of(entries_, &PairEntry::complete) &&
           std::ranges::all_of(entries_, settled);
}

QString PairModel::mismatch() const {
    for (const PairEntry& entry : entries_)
        if (QString why = entry.mismatch(); !why.isEmpty())
            return why;
    return {};
}

bool PairModel::holds(std::span<const ImagePair> others) const {
    auto complete = entries_ | std::views::filter(&PairEntry::complete);
    return std::ranges::equal(complete, others, sharePixelsAndWeights, &PairEntry::pair);
}

Role PairModel::nextRole() const {
    const auto taken = [this](Role role) { return loading(role) || current().has(role); };
    return taken(Role::Source) && !taken(Role::Target) ? Role::Target : Role::Source;
}

void PairModel::edit(const QString& name, const std::function<void()>& change) {
    State before{entries_, current_};
    change();
    announceChangeFrom(before);
    const std::size_t bytes = bytesOnlyIn(before.entries, entries_);
    history_.record(name, [this, other = std::move(before)]() mutable { exchange(other); }, bytes);
}

void PairModel::exchange(State& other) {
    std::swap(entries_, other.entries);
    std::swap(current_, other.current);
    // How an image is shown is no edit, and so stays as the user last set it.
    for (const PairEntry& old : other.entries)
        for (PairEntry* entry = withId(old.id()); const Role role : roles)
            if (entry != nullptr && sharePixels(entry->loaded(role).image, old.loaded(role).image))
                entry->setRange(role, old.loaded(role).chosenRange);
    announceChangeFrom(other);
}

void PairModel::load(const QString& name, const std::vector<ImageRequest>& requests, bool reread) {
    for (const ImageRequest& request : requests)
        awaited_.emplace_back(current().id(), request.role);
    history_.prepare(
        [requests](const std::stop_token&) { return readImages(requests); },
        [this, name, reread, id = current().id()](std::vector<ImageReply> replies) {
            for (const ImageReply& reply : replies) {
                awaited_.pop_front();
                if (!reply.failure.isEmpty())
                    emit failed(reply.failure);
            }
            std::erase_if(replies, [](const ImageReply& each) { return !each.failure.isEmpty(); });
            if (!replies.empty())
                place(name, id, replies, reread);
        });
}

void PairModel::place(const QString& name, int id, std::span<const ImageReply> replies,
                      bool reread) {
    const bool example = exampleCanGo();
    if (!example && withId(id) == nullptr)
        return;
    QString notes = example ? exampleLeft() : QString();
    edit(name, [&] {
        if (example) {
            entries_ = {PairEntry(id)};
            current_ = 0;
        }
        PairEntry& entry = *withId(id);
        const PairEntry old = entry;
        for (const ImageReply& reply : replies)
            entry.setImage(reply.role, reply.image);
        if (const Role role = replies.front().role;
            reread && showSamePicture(old.loaded(role).path, entry.loaded(role).path)) {
            entry.setRegions(old.regions());
            entry.setStrokes(old.strokes());
        }
        if (entry.strokes().size() < old.strokes().size())
            notes = tr("The strokes went with the old image. Undo brings both back.");
    });
    tell(notes + ' ' + readingNotes({withId(id), 1}));
}

void PairModel::tell(const QString& notes) {
    if (!notes.trimmed().isEmpty())
        emit noticed(notes.trimmed());
}

void PairModel::announceChangeFrom(const State& before) {
    const auto filled = std::views::filter(std::not_fn(&PairEntry::empty));
    if (!std::ranges::equal(before.entries | filled, entries_ | filled, sharePixelsAndWeights,
                            &PairEntry::pair, &PairEntry::pair)) {
        announceChange();
        return;
    }
    checkAlignment();
    paintStrokes();
    emit selected();
    emit stateChanged();
}

void PairModel::announceChange() {
    checkAlignment();
    paintStrokes();
    emit imageChanged();
    emit stateChanged();
}

void PairModel::checkAlignment() {
    checks_.cancel();
    for (const PairEntry& entry : entries_ | std::views::filter(&PairEntry::needsCheck)) {
        checks_.add(
            [pair = entry.asLoaded()](const std::stop_token&) { return findMisalignment(pair); },
            [this, id = entry.id()](const std::optional<Alignment>& found) {
                // Every change of the list cancels the checks.
                withId(id)->setMisalignment(found);
                emit stateChanged();
            });
    }
}

void PairModel::paintStrokes() {
    paints_.cancel();
    const auto entry = std::ranges::find_if(entries_, &PairEntry::needsPaint);
    if (entry == entries_.end())
        return;
    paints_.add(
        [copy = *entry, known = trainedOn_()](const std::stop_token&) {
            Image painted = copy.paint();
            const auto same = std::ranges::find_if(known, [&](const ImagePair& pair) {
                return sharePixels(pair.source, copy.pair().source) &&
                       haveSameLabels(pair.target, painted);
            });
            return same != known.end() ? same->target : painted;
        },
        [this, id = entry->id()](const Image& painted) {
            if (PairEntry* same = withId(id))
                same->setPainted(painted);
            // Which also goes on to the next pair.
            announceChange();
        });
}

PairEntry* PairModel::withId(int id) {
    const auto found = std::ranges::find(entries_, id, &PairEntry::id);
    return found != entries_.end() ? &*found : nullptr;
}

} // namespace evofilter::ui
