// Whether the targets are label maps, which classes they have, and which one the brush paints.
#pragma once

#include "ui/scenes/class_looks.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {

class History;
class PairModel;

class Labelling : public QObject {
    Q_OBJECT

public:
    Labelling(PairModel& pair, History& history);

    /// Whether the next run is to learn labels.
    void setPlanned(bool planned);
    void setUnlabelled(const std::optional<Label>& unlabelled);
    /// The classes of the classifier that is shown on the pairs; none if there is none.
    void setPredicted(const std::vector<Label>& predicted);

    [[nodiscard]] bool planned() const { return planned_; }
    /// It is planned, or a classifier is shown, or a pair has strokes.
    [[nodiscard]] bool active() const { return active_; }
    /// Why the targets are not label maps; otherwise empty.
    [[nodiscard]] const QString& problem() const { return problem_; }
    [[nodiscard]] bool busy() const { return searches_.busy(); }

    /// Those in the targets and those that the user has added, in ascending order. While labelling
    /// is active there are at least two, to start painting with.
    [[nodiscard]] const ClassLooks& classes() const { return classes_; }
    /// How many of them have pixels in the targets.
    [[nodiscard]] std::size_t labelledClasses() const { return found_.size(); }
    /// For any labels, such as a classifier's.
    [[nodiscard]] ClassLooks looksOf(std::span<const Label> labels) const;

    /// An index into classes().
    [[nodiscard]] int currentIndex() const;
    [[nodiscard]] ClassLook current() const;
    /// An index that no class has changes nothing.
    void select(int index);

    [[nodiscard]] bool canAdd() const;
    /// It becomes the current one.
    void add();
    /// Erases the current class from all targets.
    void remove();
    /// Gives the class of that label its colour and name.
    void restyle(const ClassLook& look);

    /// Those that the user has added, named or coloured.
    [[nodiscard]] const ClassLooks& chosenLooks() const { return chosen_; }
    /// For a project that is being opened, so it is no step of the history.
    void setChosenLooks(ClassLooks looks);

signals:
    void changed();
    /// Only where active(), problem(), the classes or their looks have.
    void looksChanged();

private:
    /// Makes a change of the chosen looks as a step of the history.
    void edit(const QString& name, const std::function<void()>& change);
    void findClasses();
    void refresh();
    /// Stays clear of `used` and of what marks unlabelled pixels.
    [[nodiscard]] Label freeLabel(std::span<const Label> used) const;

    PairModel& pair_;
    History& history_;
    bool planned_ = false;
    bool active_ = false;
    std::optional<Label> unlabelled_;
    std::vector<Label> predicted_;
    std::vector<Label> found_;
    QString problem_;
    ClassLooks chosen_;
    ClassLooks classes_;
    /// Of classes(), and then of the predicted ones that are not among them.
    ClassLooks known_;
    Label current_;
    DisposableJobQueue searches_;
};

} // namespace evofilter::ui
