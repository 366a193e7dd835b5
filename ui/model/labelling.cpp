// Whether the targets are label maps, which classes they have, and which one the brush paints.
#include "ui/model/labelling.h"

#include "core/base/limits.h"
#include "core/image/label_map.h"
#include "core/image/metadata.h"
#include "ui/model/pair_model.h"

namespace evofilter::ui {
namespace {

void include(std::vector<Label>& labels, std::span<const Label> more) {
    for (const Label& label : more)
        if (std::ranges::count(labels, label) == 0)
            labels.push_back(label);
}

} // namespace

Labelling::Labelling(PairModel& pair, History& history) : pair_(pair), history_(history) {
    connect(&pair, &PairModel::imageChanged, this, &Labelling::findClasses);
}

void Labelling::setPlanned(bool planned) {
    if (std::exchange(planned_, planned) != planned)
        findClasses();
}

void Labelling::setUnlabelled(const std::optional<Label>& unlabelled) {
    if (std::exchange(unlabelled_, unlabelled) != unlabelled)
        findClasses();
}

void Labelling::setPredicted(const std::vector<Label>& predicted) {
    if (std::exchange(predicted_, predicted) != predicted)
        findClasses();
}

ClassLooks Labelling::looksOf(std::span<const Label> labels) const {
    return looksFor(labels, known_);
}

int Labelling::currentIndex() const {
    const auto found = std::ranges::find(classes_, current_, &ClassLook::label);
    return found != classes_.end() ? static_cast<int>(found - classes_.begin()) : 0;
}

ClassLook Labelling::current() const {
    return classes_.empty() ? ClassLook() : classes_[currentIndex()];
}

void Labelling::select(int index) {
    if (index < 0 || index >= std::ssize(classes_))
        return;
    current_ = classes_[index].label;
    emit changed();
}

bool Labelling::canAdd() const {
    return active_ && classes_.size() < limits::classes;
}

void Labelling::add() {
    edit(tr("adding a class"), [this] {
        // The two that were only offered must not make way for the new one.
        for (const ClassLook& look : classes_)
            if (std::ranges::count(found_, look.label) == 0 &&
                std::ranges::count(chosen_, look.label, &ClassLook::label) == 0)
                chosen_.push_back(look);
        current_ = freeLabel(labelsOf(known_));
        chosen_.push_back(looksOf({&current_, 1}).front());
    });
}

void Labelling::remove() {
    const ClassLook gone = current();
    edit(tr("removing %1").arg(className(gone)), [&] {
        std::erase_if(chosen_, [&](const ClassLook& look) { return look.label == gone.label; });
        if (std::ranges::count(found_, gone.label) > 0)
            pair_.eraseClass(gone.label);
    });
}

void Labelling::restyle(const ClassLook& look) {
    const ClassLook before = looksOf({&look.label, 1}).front();
    if (look == before)
        return;
    edit((look.name != before.name ? tr("renaming %1") : tr("recolouring %1"))
             .arg(className(before)),
         [&] {
             std::erase_if(chosen_, [&](const ClassLook& old) { return old.label == look.label; });
             chosen_.push_back(look);
         });
}

void Labelling::edit(const QString& name, const std::function<void()>& change) {
    history_.group(name, [&] {
        history_.record(name, [this, looks = chosen_, label = current_]() mutable {
            std::swap(chosen_, looks);
            std::swap(current_, label);
            refresh();
        });
        change();
        refresh();
    });
}

void Labelling::setChosenLooks(ClassLooks looks) {
    chosen_ = std::move(looks);
    refresh();
}

void Labelling::findClasses() {
    active_ = planned_ || !predicted_.empty();
    std::vector<Image> maps;
    for (const PairEntry& entry : pair_.entries()) {
        active_ = active_ || !entry.strokes().empty();
        if (entry.has(Role::Target))
            maps.push_back(entry.pair().target);
    }
    searches_.cancel();
    if (active_) {
        searches_.add(
            [maps, unlabelled = unlabelled_](const std::stop_token&) {
                std::vector<Label> found;
                const QString problem = failureOf([&] {
                    for (const Image& map : maps)
                        requireGreyOrColour(map, "a label map");
                    found = findLabels(maps, unlabelled);
                });
                return std::pair(found, problem);
            },
            [this](const std::pair<std::vector<Label>, QString>& result) {
                found_ = result.first;
                if (std::exchange(problem_, result.second) != problem_)
                    emit looksChanged();
                refresh();
            });
    } else {
        found_.clear();
        problem_.clear();
    }
    refresh();
}

void Labelling::refresh() {
    std::vector<Label> labels = found_.empty() ? predicted_ : found_;
    include(labels, labelsOf(chosen_));
    std::erase(labels, unlabelled_);
    while (labels.size() < 2)
        labels.push_back(freeLabel(labels));
    std::ranges::sort(labels);
    const std::size_t listed = active_ ? labels.size() : 0;
    include(labels, predicted_);

    const ClassLooks known = looksFor(labels, chosen_);
    const ClassLooks classes(known.begin(), known.begin() + static_cast<std::ptrdiff_t>(listed));
    const bool same = known == known_ && classes == classes_;
    known_ = known;
    classes_ = classes;
    if (!same)
        emit looksChanged();
    emit changed();
}

Label Labelling::freeLabel(std::span<const Label> used) const {
    for (int number = 1;; ++number) {
        const auto value = static_cast<float>(number);
        const Label label{{value, value, value}};
        if (label != unlabelled_ && std::ranges::count(used, label) == 0)
            return label;
    }
}

} // namespace evofilter::ui
