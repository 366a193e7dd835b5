// The pairs, which of them is shown, and their loading. A load that fails changes nothing.
#pragma once

#include "ui/model/pair_entry.h"
#include "ui/support/job_queue.h"

#include <span>

class QMimeData;

namespace evofilter::ui {

/// There is always a current pair, if only an empty one. What names no pair is about that one.
class PairModel : public QObject {
    Q_OBJECT

public:
    PairModel();

    void open(Role role, const QString& path);
    /// One file takes the role. Two become the source and the target, and two folders are added.
    void open(Role role, const QStringList& paths);
    /// Takes a drop or a paste.
    void open(Role role, const QMimeData& data);
    void open(const Example& example);
    void paste(Role role);

    /// For the current pair, or else for all the pairs that it fits.
    void openWeights(const QString& path, bool forAll);
    /// Also removes the regions.
    void clearWeights();
    /// Changes the current pair's list of regions, and with it the weights.
    void editRegions(const std::function<void(std::vector<PixelRegion>&)>& edit);

    /// Changes the current pair's strokes, and soon after its target.
    void editStrokes(const std::function<void(StrokeHistory&)>& edit);
    /// From the targets of all pairs, as a stroke on each.
    void eraseClass(const Label& label);
    /// Whether a target is yet to follow its strokes.
    [[nodiscard]] bool painting() const { return paints_.busy(); }

    /// Of all pairs that are not empty.
    [[nodiscard]] std::vector<PairRecipe> recipes() const;
    /// Replaces all the pairs and signals restored(), or changes nothing and signals failed().
    void restore(std::vector<PairRecipe> recipes);

    /// Selects an empty pair, for the next images to go to.
    void add();
    /// Adds the images that have the same name in both.
    void addFolders(const QString& sources, const QString& targets);
    void remove();
    void removeAll();
    void select(int index);

    /// How the image is shown; nothing for the range that suits its data.
    void setRange(Role role, std::optional<DisplayRange> range);

    /// These two change all the pairs.
    void swap();
    void setAligned(bool on);

    [[nodiscard]] const std::vector<PairEntry>& entries() const { return entries_; }
    [[nodiscard]] int currentIndex() const { return current_; }
    [[nodiscard]] const PairEntry& current() const { return entries_[current_]; }
    [[nodiscard]] const Image& image(Role role) const;
    [[nodiscard]] DisplayRange range(Role role) const;
    /// All that are complete.
    [[nodiscard]] std::vector<ImagePair> pairs() const;
    /// Null unless the only pair is a built-in one.
    [[nodiscard]] const Example* example() const;

    [[nodiscard]] bool loading(Role role) const;
    /// Into any pair.
    [[nodiscard]] bool loading() const;
    /// Whether it is still being found out if the pairs line up.
    [[nodiscard]] bool checking() const { return checks_.busy(); }
    /// There are pairs, none lacks one of its images, and none is about to change.
    [[nodiscard]] bool complete() const;
    /// Why one of the pairs cannot be trained on; otherwise empty.
    [[nodiscard]] QString mismatch() const;
    /// Whether `others` share their pixels with pairs().
    [[nodiscard]] bool holds(std::span<const ImagePair> others) const;
    /// Where an image goes when the user has not said: the target only if it alone is missing.
    [[nodiscard]] Role nextRole() const;

signals:
    /// The user has asked for a change.
    void editStarted();
    /// Anything at all has changed.
    void stateChanged();
    /// What would be trained on has changed.
    void imageChanged();
    /// Another pair has become the current one, with no other change.
    void selected();
    void rangeChanged();
    void restored();
    void noticed(const QString& message);
    void failed(const QString& message);

private:
    struct Loader {
        DisposableJobQueue jobs;
        /// Of the newest job.
        int pairId = 0;
    };

    void replaceFurtherPairs(const Example& example);
    void load(Role role, std::function<Image()> read, const Example* example = nullptr,
              const QString& path = {});
    void tell(const QString& notes);
    void announceLoad();
    void announceChange();
    void checkAlignment();
    void paintStrokes();
    /// Null once that pair has been removed.
    [[nodiscard]] PairEntry* withId(int id);

    int lastId_ = 0;
    std::vector<PairEntry> entries_;
    int current_ = 0;
    std::array<Loader, roles.size()> loaders_;
    /// Folders, weights, regions and recipes.
    DisposableJobQueue otherLoads_;
    DisposableJobQueue checks_;
    DisposableJobQueue paints_;
};

} // namespace evofilter::ui
