// The pairs, which of them is shown, and their loading. A load that fails changes nothing.
#pragma once

#include "ui/model/history.h"
#include "ui/model/pair_loading.h"

#include <span>

class QMimeData;

namespace evofilter::ui {

/// There is always a current pair, if only an empty one. What names no pair is about that one.
/// An example's pairs make way for the first image of the user's, so the two never train together.
class PairModel : public QObject {
    Q_OBJECT

public:
    /// `trainedOn` gives the pairs of all runs. A target that is painted to look like one of theirs
    /// becomes that one, so that undoing a stroke puts a run back on its pair.
    PairModel(History& history, std::function<std::vector<ImagePair>()> trainedOn);

    void open(Role role, const QString& path);
    /// One file takes the role. Two become the source and the target, and two folders are added.
    void open(Role role, const QStringList& paths);
    /// Takes a drop or a paste.
    void open(Role role, const QMimeData& data);
    /// Replaces all the pairs as restore() does, and signals exampleOpened().
    void open(const Example& example);
    void paste(Role role);
    /// Reads that image's file again, under a name with another choice in brackets. Regions and
    /// strokes stay if it is other bands of the same picture.
    void readAs(Role role, const QString& path);

    /// For the current pair, or else for all the pairs that it fits.
    void openWeights(const QString& path, bool forAll);
    /// Also removes the regions.
    void clearWeights();
    /// Changes the current pair's list of regions, and with it the weights.
    void editRegions(const std::function<void(std::vector<PixelRegion>&)>& change);

    /// These two change the current pair's strokes, and soon after its target.
    void addStroke(const Stroke& stroke);
    void clearStrokes();
    /// From the targets of all pairs, as a stroke on each.
    void eraseClass(const Label& label);
    /// Whether a target is yet to follow its strokes.
    [[nodiscard]] bool painting() const { return paints_.busy(); }

    /// Of all pairs that are not empty.
    [[nodiscard]] std::vector<PairRecipe> recipes() const;
    /// Replaces all the pairs, empties the history and calls `then`; or fails and changes nothing.
    void restore(std::vector<PairRecipe> recipes, const std::function<void()>& then = {});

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
    /// Null unless the pairs are those of a built-in example.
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
    void exampleOpened();
    void noticed(const QString& message);
    void failed(const QString& message);

private:
    struct State {
        std::vector<PairEntry> entries;
        int current;
    };

    /// Makes the change as a step of the history.
    void edit(const QString& name, const std::function<void()>& change);
    void exchange(State& other);
    void setStrokes(const QString& name, int id, std::vector<Stroke> strokes);
    void load(const QString& name, const std::vector<ImageRequest>& requests, bool reread = false);
    void place(const QString& name, int id, std::span<const ImageReply> replies, bool reread);
    [[nodiscard]] bool holdsOnlyAnExample() const;
    /// Whether it is that, with nothing of the user's on it.
    [[nodiscard]] bool exampleCanGo() const;
    [[nodiscard]] bool awaits(int id, Role role) const;
    void tell(const QString& notes);
    /// Leaves a run alone if no more than the empty pairs or the selection differ from `before`.
    void announceChangeFrom(const State& before);
    void announceChange();
    void checkAlignment();
    void paintStrokes();
    /// Null once that pair has been removed.
    [[nodiscard]] PairEntry* withId(int id);

    History& history_;
    std::function<std::vector<ImagePair>()> trainedOn_;
    int lastId_ = 0;
    std::vector<PairEntry> entries_;
    int current_ = 0;
    /// The pair's id and the role of each image that is being read, oldest first.
    std::deque<std::pair<int, Role>> awaited_;
    DisposableJobQueue checks_;
    DisposableJobQueue paints_;
};

} // namespace evofilter::ui
