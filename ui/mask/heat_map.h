// A mask as coloured cells, centred on zero, in which a weight can be picked and typed over.
#pragma once

#include "core/filter/filter.h"

#include <QWidget>

#include <optional>

namespace evofilter::ui {

class NumberField;

/// A cell is a column and a row, counted from the top left.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    HeatMap();

    /// `limit` is the magnitude that has the full colour. Whole numbers are shown without decimals.
    void setMask(const Mask& mask, double limit, bool whole);
    [[nodiscard]] const Mask& shownMask() const { return mask_; }
    [[nodiscard]] QRect cellRect(QPoint cell) const;

    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 110}; }

signals:
    void weightTyped(QPoint cell, const QString& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The whole grid, whose cells are square.
    [[nodiscard]] QRect gridRect() const;
    [[nodiscard]] std::optional<QPoint> cellAt(QPoint position) const;
    [[nodiscard]] QString describe(QPoint cell) const;
    void pick(QPoint cell);
    void openField();

    Mask mask_;
    double limit_ = 0;
    bool whole_ = false;
    QPoint current_;
    NumberField* field_;
};

/// A weight with this many decimals, and no sign on a zero.
QString formatWeight(double weight, int decimals);

} // namespace evofilter::ui
