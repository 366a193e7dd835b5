// The pairs, which of them is shown, and their loading. A load that fails changes nothing.
#include "ui/model/pair_model.h"

#include "core/base/error.h"
#include "core/examples/examples.h"
#include "core/image/image_file.h"
#include "core/image/image_folder.h"
#include "core/project/project_images.h"
#include "core/training/pair_files.h"
#include "ui/model/offered_images.h"
#include "ui/model/pair_loading.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include <future>
#include <ranges>

namespace evofilter::ui {
namespace {

/// One of an example's further pairs, which the user has not made their own.
bool cameWithAnExample(const PairEntry& entry) {
    const Example* example = entry.loaded(Role::Source).example;
    return example != nullptr && example->title.empty() && entry.strokes().empty() &&
           example == entry.loaded(Role::Target).example;
}

} // namespace

PairModel::PairModel() : entries_{PairEntry(++lastId_)} {
    for (const JobQueue* jobs :
         {&loaders_[0].jobs, &loaders_[1].jobs, &otherLoads_, &checks_, &paints_}) {
        connect(jobs, &JobQueue::failed, this, &PairModel::stateChanged);
        connect(jobs, &JobQueue::failed, this, &PairModel::failed);
    }
}

void PairModel::open(Role role, const QString& path) {
    load(role, [file = toPath(path)] { return readImage(file); }, nullptr, path);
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
        open(Role::Source, paths[0]);
        open(Role::Target, paths[1]);
    } else {
        emit failed(tr("Those are %1 files. Give one image, a source and a target, or two folders.")
                        .arg(paths.size()));
    }
}

void PairModel::open(Role role, const QMimeData& data) {
    if (const QStringList files = filesIn(data); !files.isEmpty())
        open(role, files);
    else if (holdsPicture(data))
        load(role, pictureReader(data));
    else
        emit failed(tr("The clipboard holds no image. Copy a picture or its file first."));
}

void PairModel::open(const Example& example) {
    clearWeights();
    const std::shared_future drawn = std::async(std::launch::deferred, example.draw).share();
    load(Role::Source, [drawn] { return drawn.get().source; }, &example);
    load(Role::Target, [drawn] { return drawn.get().target; }, &example);
    if (!example.more().empty() || std::ranges::any_of(entries_, cameWithAnExample))
        replaceFurtherPairs(example);
}

void PairModel::replaceFurtherPairs(const Example& example) {
    otherLoads_.add(
        [&example, id = std::exchange(lastId_, lastId_ + static_cast<int>(example.more().size()))](
            const std::stop_token&) {
            std::vector<PairEntry> entries;
            for (int next = id; const Example& further : example.more()) {
                const ImageRecipe image{.example = toQt(further.name)};
                entries.push_back(entryFrom({image, image}, ++next));
            }
            return entries;
        },
        [this, opened = current().id()](const std::vector<PairEntry>& entries) {
            if (withId(opened) != nullptr) {
                std::erase_if(entries_, [&](const PairEntry& entry) {
                    return entry.id() != opened && cameWithAnExample(entry);
                });
                current_ = static_cast<int>(withId(opened) - entries_.data());
                entries_.insert(entries_.end(), entries.begin(), entries.end());
            }
            announceChange();
        });
    announceLoad();
}

void PairModel::paste(Role role) {
    const QMimeData nothing;
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    open(role, data != nullptr ? *data : nothing);
}

void PairModel::openWeights(const QString& path, bool forAll) {
    otherLoads_.add(
        [path, pair = current().asLoaded()](const std::stop_token&) {
            return readWeights(path, pair);
        },
        [this, path, forAll, id = current().id()](const cv::Mat& weights) {
            for (PairEntry& entry : entries_)
                if ((forAll || entry.id() == id) && weightsFit(entry.asLoaded(), weights))
                    entry.setWeights(weights, path);
            announceChange();
        });
    announceLoad();
}

void PairModel::clearWeights() {
    if (current().weightName().isEmpty() && current().regions().empty())
        return;
    emit editStarted();
    entries_[current_].setRegions({});
    entries_[current_].setWeights({}, {});
    announceChange();
}

void PairModel::editRegions(const std::function<void(std::vector<PixelRegion>&)>& edit) {
    const auto edited = [edit](PairEntry entry) {
        std::vector<PixelRegion> regions = entry.regions();
        edit(regions);
        entry.setRegions(std::move(regions));
        return entry;
    };
    otherLoads_.add([edited, entry = current()](const std::stop_token&) { return edited(entry); },
                    [this, edited, before = current().pair()](const PairEntry& copy) {
                        if (PairEntry* entry = withId(copy.id()))
                            entry->takeRegions(sharePixelsAndWeights(entry->pair(), before)
                                                   ? copy
                                                   : edited(*entry));
                        announceChange();
                    });
    announceLoad();
}

void PairModel::editStrokes(const std::function<void(StrokeHistory&)>& edit) {
    entries_[current_].editStrokes(edit);
    paintStrokes();
    announceLoad();
}

void PairModel::eraseClass(const Label& label) {
    for (PairEntry& entry : entries_ | std::views::filter(&PairEntry::complete))
        entry.editStrokes([&](StrokeHistory& strokes) { strokes.add({.label = label}); });
    paintStrokes();
    announceLoad();
}

std::vector<PairRecipe> PairModel::recipes() const {
    std::vector<PairRecipe> all;
    for (const PairEntry& entry : entries_)
        if (!entry.empty())
            all.push_back(entry.recipe());
    return all;
}

void PairModel::restore(std::vector<PairRecipe> recipes) {
    for (JobQueue* jobs : {&loaders_[0].jobs, &loaders_[1].jobs, &otherLoads_})
        jobs->cancel();
    if (recipes.empty())
        recipes.emplace_back();
    const int firstId = lastId_ + 1;
    lastId_ += static_cast<int>(recipes.size());
    otherLoads_.add(
        [recipes = std::move(recipes), firstId](const std::stop_token& stop) {
            std::vector<PairEntry> entries;
            for (int id = firstId; const PairRecipe& recipe : recipes) {
                throwIfStopped(stop);
                entries.push_back(entryFrom(recipe, id++));
            }
            return entries;
        },
        [this](const std::vector<PairEntry>& entries) {
            entries_ = entries;
            current_ = 0;
            announceChange();
            emit restored();
            tell(readingNotes(entries_));
        });
    announceLoad();
}

void PairModel::add() {
    emit editStarted();
    const auto awaited = [this](const Loader& loader) {
        return loader.jobs.busy() && loader.pairId == entries_.back().id();
    };
    if (!entries_.back().empty() || std::ranges::any_of(loaders_, awaited))
        entries_.emplace_back(++lastId_);
    select(static_cast<int>(entries_.size()) - 1);
}

void PairModel::addFolders(const QString& sources, const QString& targets) {
    otherLoads_.add(
        [=](const std::stop_token& stop) { return readFolders(sources, targets, stop); },
        [this](const FolderContents& contents) {
            if (current().empty() && !loading())
                entries_.erase(entries_.begin() + current_);
            current_ = static_cast<int>(entries_.size());
            for (std::size_t i = 0; i < contents.pairs.size(); ++i) {
                PairEntry& entry = entries_.emplace_back(++lastId_);
                entry.setImage(Role::Source, contents.pairs[i][0]);
                entry.setImage(Role::Target, contents.pairs[i][1]);
                entry.setMisalignment(contents.misalignments[i]);
            }
            announceChange();
            tell(readingNotes(std::span(entries_).last(contents.pairs.size()), contents.note));
        });
    announceLoad();
}

void PairModel::remove() {
    emit editStarted();
    const bool wasEmpty = current().empty();
    entries_.erase(entries_.begin() + current_);
    if (entries_.empty())
        entries_.emplace_back(++lastId_);
    current_ = std::min(current_, static_cast<int>(entries_.size()) - 1);
    if (wasEmpty) {
        emit selected();
        emit stateChanged();
    } else {
        announceChange();
    }
}

void PairModel::removeAll() {
    emit editStarted();
    otherLoads_.cancel();
    entries_ = {PairEntry(++lastId_)};
    current_ = 0;
    announceChange();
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
    std::ranges::for_each(entries_, &PairEntry::swap);
    announceChange();
}

void PairModel::setAligned(bool on) {
    emit editStarted();
    const auto count = std::ranges::count_if(entries_, &PairEntry::misaligned);
    for (PairEntry& entry : entries_)
        entry.setAligned(on);
    announceChange();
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
    const bool alone =
        std::all_of(entries_.begin() + 1, entries_.end(), [](const PairEntry& entry) {
            return entry.empty() || cameWithAnExample(entry);
        });
    return alone && source != nullptr && !source->title.empty() &&
                   source == entries_.front().loaded(Role::Target).example
               ? source
               : nullptr;
}

bool PairModel::loading(Role role) const {
    const Loader& loader = loaders_[static_cast<std::size_t>(role)];
    return loader.jobs.busy() && loader.pairId == current().id();
}

bool PairModel::loading() const {
    return loaders_[0].jobs.busy() || loaders_[1].jobs.busy() || otherLoads_.busy() || painting();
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

void PairModel::load(Role role, std::function<Image()> read, const Example* example,
                     const QString& path) {
    Loader& loader = loaders_[static_cast<std::size_t>(role)];
    loader.pairId = current().id();
    loader.jobs.add(
        [read = std::move(read), example, path](const std::stop_token&) {
            return forDisplay(read(), example, path);
        },
        [this, role, id = loader.pairId](const LoadedImage& image) {
            if (PairEntry* entry = withId(id)) {
                const bool painted = !entry->strokes().empty();
                entry->setImage(role, image);
                QString notes = readingNotes({entry, 1});
                if (painted && entry->strokes().empty())
                    notes =
                        (tr("The strokes went with the old image. Undo brings them back. ") + notes)
                            .trimmed();
                announceChange();
                tell(notes);
            } else {
                emit stateChanged();
            }
        });
    announceLoad();
}

void PairModel::tell(const QString& notes) {
    if (!notes.isEmpty())
        emit noticed(notes);
}

void PairModel::announceLoad() {
    emit editStarted();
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
                // Removing a pair cancels the checks.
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
    paints_.add([copy = *entry](const std::stop_token&) { return copy.paint(); },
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
