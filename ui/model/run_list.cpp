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

void RunList::add(Run run) {
    const int id = run.id = ++lastId_;
    run.name = unusedName(run.name);
    const QString name = (run.opened ? tr("adding %1") : tr("training %1")).arg(run.name);
    edit(name, id, std::move(run), id);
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

void RunList::replace(int id, Run run) {
    history_.record(tr("changing the run"), [this, id, other = *withId(id)]() mutable {
        update(id, std::exchange(other, *withId(id)));
        select(id);
    });
    update(id, std::move(run));
}

void RunList::pick(int id, const FrontPoint& point) {
    if (const Run* run = withId(id); run == nullptr || run->filter.program == point.program)
        return;
    auto exchange = [this, id, other = std::optional(point)]() mutable {
        Run& run = *find(id);
        run.pick(
            std::exchange(other, run.picked ? std::optional(run.picked->point) : std::nullopt));
        announceChange(id);
    };
    exchange();
    // A drag along the front picks many, and is undone as one.
    const QString name = tr("picking a program of %1").arg(withId(id)->name);
    history_.group(name, [&] { history_.record(name, exchange); }, true);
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
    const Run* run = withId(id);
    QString wanted = name.simplified();
    if (run != nullptr && !wanted.isEmpty() && wanted != run->name) {
        const QString step = tr("renaming %1").arg(run->name);
        auto exchange = [this, id, other = std::move(wanted)]() mutable {
            std::swap(find(id)->name, other);
            emit changed();
        };
        exchange();
        history_.record(step, exchange);
    }
    // The list may be showing a name that was not taken.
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
    int selection = selected_;
    if (id == selected_ && run + 1 != runs_.end())
        selection = run[1].id;
    else if (id == selected_)
        selection = run != runs_.begin() ? run[-1].id : 0;
    edit(tr("deleting %1").arg(run->name), id, std::nullopt, selection);
}

void RunList::clear() {
    runs_.clear();
    emit cleared();
    announceSelection(0);
    history_.clear();
}

void RunList::edit(const QString& name, int id, std::optional<Run> run, int selection) {
    auto exchange = [this, id, other = std::move(run), selection]() mutable {
        const auto place = std::ranges::lower_bound(runs_, id, {}, &Run::id);
        if (other) {
            runs_.insert(place, *std::exchange(other, std::nullopt));
        } else {
            other = std::move(*place);
            runs_.erase(place);
        }
        if (const int wanted = std::exchange(selection, selected_); wanted != selected_)
            announceSelection(wanted);
        else
            emit changed();
    };
    exchange();
    history_.record(name, std::move(exchange));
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
