// Paints a mask as coloured cells, centred on zero, with each weight in its cell while they fit.
#pragma once

#include "core/filter/filter.h"

#include <QWidget>

namespace evofilter::ui {

class HeatMap : public QWidget {
    Q_OBJECT

public:
    HeatMap();

    /// `limit` is the magnitude that has the full colour. Whole numbers are shown without decimals.
    void setMask(const Mask& mask, double limit, bool whole);
    [[nodiscard]] const Mask& shownMask() const { return mask_; }

    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 140}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The whole grid, whose cells are square.
    [[nodiscard]] QRect gridRect() const;

    Mask mask_;
    double limit_ = 0;
    bool whole_ = false;
};

/// A weight with this many decimals, and no sign on a zero.
QString formatWeight(double weight, int decimals);

} // namespace evofilter::ui
