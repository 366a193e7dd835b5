// The front of loss against size, from which the user picks a program.
#pragma once

#include "core/program/front.h"

#include <QWidget>

#include <optional>

class QCustomPlot;
class QLabel;

namespace evofilter::ui {

class FrontView : public QWidget {
    Q_OBJECT

public:
    FrontView();

    /// Rings the program that is `shown`, and marks the run's own `best`.
    void setFront(Front front, const Program& shown, const Program& best);
    [[nodiscard]] const Front& front() const { return front_; }

    [[nodiscard]] QWidget& canvas() const;
    /// On the canvas.
    [[nodiscard]] QPoint placeOf(std::size_t point) const;

signals:
    void picked(const evofilter::FrontPoint& point);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    using Index = std::optional<std::size_t>;

    [[nodiscard]] QPointF plotted(std::size_t point) const;
    [[nodiscard]] Index nearest(QPoint place) const;
    void pick(Index point);
    void redraw();
    void showHover();

    Front front_;
    Index shown_;
    Index best_;
    std::optional<QPoint> pointer_;
    QLabel* title_;
    QCustomPlot* plot_;
};

} // namespace evofilter::ui
