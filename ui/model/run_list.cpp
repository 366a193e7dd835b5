// All the runs so far, oldest first, and which of them is selected.
#include "ui/model/run_list.h"

namespace evofilter::ui {

const Run* RunList::withId(int id) const {
    const auto run = std::ranges::find(runs_, id, &Run::id);
    return run != runs_.end() ? &*run : nullptr;
}

Run* RunList::find(int id) {
    const auto run = std::ranges::find(runs_, id, &Run::id);
    return run != runs_.end() ? &*run : nullptr;
}

int RunList::add(Run run) {
    const int id = run.id = ++lastId_;
    run.name = unusedName(run.name);
    runs_.push_back(std::move(run));
    announceSelection(id);
    return id;
}

void RunList::update(int id, Run run) {
    Run* old = find(id);
    if (old == nullptr)
        return;
    run.id = id;
    run.name = old->name;
    run.overlaid = old->overlaid;
    if (old->picked)
        run.pick(old->picked->point);
    *old = std::move(run);
    announceChange(id);
}

void RunList::pick(int id, const FrontPoint& point) {
    if (Run* run = find(id); run != nullptr && run->filter.program != point.program) {
        run->pick(point);
        announceChange(id);
    }
}

void RunList::setScoresOfPick(int id, const Scores& scores) {
    if (Run* run = find(id); run != nullptr && run->picked) {
        run->picked->scores = scores;
        emit changed();
    }
}

void RunList::select(int id) {
    if (id != selected_ && withId(id) != nullptr)
        announceSelection(id);
}

void RunList::rename(int id, const QString& name) {
    if (Run* run = find(id); run != nullptr && !name.simplified().isEmpty())
        run->name = name.simplified();
    emit changed();
}

void RunList::setOverlaid(int id, bool overlaid) {
    if (Run* run = find(id))
        run->overlaid = overlaid;
    emit changed();
}

void RunList::remove(int id) {
    const auto run = std::ranges::find(runs_, id, &Run::id);
    if (run == runs_.end())
        return;
    const auto next = runs_.erase(run);
    if (id != selected_)
        emit changed();
    else if (runs_.empty())
        announceSelection(0);
    else
        announceSelection(next != runs_.end() ? next->id : runs_.back().id);
}

void RunList::clear() {
    runs_.clear();
    emit cleared();
    announceSelection(0);
}

QString RunList::unusedName(const QString& wanted) const {
    const auto taken = [this](const QString& name) {
        return std::ranges::count(runs_, name, &Run::name) > 0;
    };
    if (!wanted.isEmpty() && !taken(wanted))
        return wanted;
    for (auto number = wanted.isEmpty() ? runs_.size() + 1 : 2;; ++number) {
        QString name = (wanted.isEmpty() ? tr("Run") : wanted) + ' ' + QString::number(number);
        if (!taken(name))
            return name;
    }
}

void RunList::announceChange(int id) {
    if (id == selected_)
        emit selectedRunChanged();
    emit changed();
}

void RunList::announceSelection(int id) {
    selected_ = id;
    emit selectionChanged();
    emit selectedRunChanged();
    emit changed();
}

} // namespace evofilter::ui
