// The one undo stack of a window, and the edits that are still on their way to it.
#include "ui/model/history.h"

#include <QScopeGuard>

#include <ranges>

namespace evofilter::ui {

class History::Step : public QUndoCommand {
public:
    Step(const QString& name, bool amends) : QUndoCommand(name), amends_(amends) {}

    void undo() override {
        for (const Exchange& each : std::views::reverse(exchanges))
            each();
        done_ = false;
    }

    /// The stack also calls it for a new step, whose change has been made already.
    void redo() override {
        if (std::exchange(done_, true))
            return;
        for (const Exchange& each : exchanges)
            each();
    }

    [[nodiscard]] int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = dynamic_cast<const Step&>(*other);
        if (!next.amends_ || next.text() != text())
            return false;
        exchanges.insert(exchanges.end(), next.exchanges.begin(), next.exchanges.end());
        bytes += next.bytes;
        return true;
    }

    /// QUndoStack hands its steps out as constants, and cannot drop its oldest on request. So a
    /// step is given up by emptying it.
    mutable std::vector<Exchange> exchanges;
    std::size_t bytes = 0;

private:
    bool amends_;
    bool done_ = true;
};

History::History(std::size_t budget) : budget_(budget) {
    constexpr int mostSteps = 500;
    stack_.setUndoLimit(mostSteps);
    connect(&pending_, &JobQueue::failed, this, &History::changed);
    connect(&pending_, &JobQueue::failed, this, &History::failed);
}

History::~History() = default;

void History::record(const QString& name, Exchange exchange, std::size_t bytes) {
    group(name, [&] {
        open_->exchanges.push_back(std::move(exchange));
        open_->bytes += bytes;
    });
}

void History::group(const QString& name, const std::function<void()>& work, bool amends) {
    if (open_) {
        work();
        return;
    }
    open_ = std::make_unique<Step>(name, amends);
    // What was done before a failure can still be undone.
    const auto close = qScopeGuard([this] {
        if (std::unique_ptr<Step> step = std::exchange(open_, nullptr); !step->exchanges.empty()) {
            stack_.push(step.release());
            keepToBudget();
            emit changed();
        }
    });
    work();
}

void History::keepToBudget() {
    std::size_t total = 0;
    for (int index = stack_.count() - 1; index >= 0; --index) {
        const auto& step = dynamic_cast<const Step&>(*stack_.command(index));
        total += step.bytes;
        if (total > budget_ && index < stack_.count() - 1)
            step.exchanges.clear();
    }
}

const QUndoCommand* History::last() const {
    const auto* step = dynamic_cast<const Step*>(stack_.command(stack_.index() - 1));
    return step != nullptr && !step->exchanges.empty() ? step : nullptr;
}

void History::cancelPending() {
    pending_.cancel();
    emit changed();
}

void History::lock() {
    locked_ = last();
    emit changed();
}

void History::unlock() {
    locked_ = nullptr;
    emit changed();
}

bool History::canUndo() const {
    return pending() || (last() != nullptr && last() != locked_);
}

QString History::undoName() const {
    if (pending())
        return tr("loading");
    return last() != nullptr ? last()->text() : QString();
}

void History::undo() {
    if (!canUndo())
        return;
    const QString name = undoName();
    emit started();
    if (pending())
        pending_.cancel();
    else
        stack_.undo();
    emit changed();
    emit noticed(tr("Undid %1.").arg(name));
}

void History::redo() {
    if (!canRedo())
        return;
    const QString name = redoName();
    emit started();
    stack_.redo();
    emit changed();
    emit noticed(tr("Redid %1.").arg(name));
}

void History::clear() {
    stack_.clear();
    unlock();
}

} // namespace evofilter::ui
