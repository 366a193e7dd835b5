// A confusion matrix: a row for each labelled class, and a column for each predicted one.
#pragma once

#include "core/filter/confusion.h"
#include "ui/scenes/class_looks.h"

#include <QWidget>

namespace evofilter::ui {

class ConfusionView : public QWidget {
    Q_OBJECT

public:
    ConfusionView();

    /// With a look for each class. It may have none.
    void setConfusion(const Confusion& confusion, const ClassLooks& looks);
    [[nodiscard]] const Confusion& confusion() const { return confusion_; }

    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 80}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRectF cellRect(int row, int column) const;
    /// Of the row's pixels.
    [[nodiscard]] double share(int row, int column) const;
    void paintCell(QPainter& painter, int row, int column) const;

    Confusion confusion_;
    ClassLooks looks_;
};

} // namespace evofilter::ui
