// All the runs so far, oldest first, and which of them is selected.
#pragma once

#include "ui/model/history.h"
#include "ui/model/run.h"

#include <deque>

namespace evofilter::ui {

/// One run is selected whenever there are any. What names a run that has gone does nothing.
class RunList : public QObject {
    Q_OBJECT

public:
    explicit RunList(History& history) : history_(history) {}

    [[nodiscard]] const std::deque<Run>& all() const { return runs_; }
    [[nodiscard]] const Run* withId(int id) const;
    [[nodiscard]] const Run* selected() const { return withId(selected_); }
    [[nodiscard]] int nextId() const { return lastId_ + 1; }

    /// Selects the run. Its name is numbered if it has none or is taken.
    void add(Run run);
    /// For a run that has got further, so it is no step of the history. Keeps the id, the name, the
    /// pick and whether the run is overlaid.
    void update(int id, Run run);
    /// The same as a step of the history, for a run that is not training.
    void replace(int id, Run run);
    void select(int id);
    /// A blank name is ignored.
    void rename(int id, const QString& name);
    void setOverlaid(int id, bool overlaid);
    void pick(int id, const FrontPoint& point);
    void setScoresOfPick(int id, const Scores& scores);
    /// Takes the run out. A neighbour is selected in its place.
    void remove(int id);
    /// Empties the history too, whose steps name the runs.
    void clear();

signals:
    /// Anything at all.
    void changed();
    /// Another run, or none, is now the selected one.
    void selectionChanged();
    /// That, or the selected run has got further or has another pick.
    void selectedRunChanged();
    void cleared();

private:
    [[nodiscard]] Run* find(int id);
    [[nodiscard]] QString unusedName(const QString& wanted) const;
    /// Lists `run`, or with none takes the run of that id out, and selects `selection`.
    void edit(const QString& name, int id, std::optional<Run> run, int selection);
    void announceChange(int id);
    void announceSelection(int id);

    History& history_;
    /// In the order of their ids.
    std::deque<Run> runs_;
    int lastId_ = 0;
    int selected_ = 0;
};

} // namespace evofilter::ui
