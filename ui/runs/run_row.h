// Paints a row of the list of runs: the box for its curve, its name, its score and its settings.
#pragma once

#include "ui/model/run_list.h"

#include <QStyledItemDelegate>

#include <map>

namespace evofilter::ui {

/// It reads the run itself, so a run's progress never disturbs the editor of its name.
class RunRow : public QStyledItemDelegate {
    Q_OBJECT

public:
    static constexpr int idRole = Qt::UserRole;

    RunRow(const RunList& runs, QObject* parent);

    /// For a run that was not trained, and so has no scores of its own.
    void setMeasured(int id, const Scores& scores) { measured_[id] = scores; }
    [[nodiscard]] QString scoreOf(const Run& run) const;
    [[nodiscard]] QString settingsOf(const Run& run) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

signals:
    void boxClicked(QPoint place);

protected:
    /// Watches the view's viewport as well as editors.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const RunList& runs_;
    std::map<int, Scores> measured_;
    /// Renewed when a run comes or goes.
    std::vector<std::string> varying_;
    std::size_t runCount_ = 0;
};

} // namespace evofilter::ui
