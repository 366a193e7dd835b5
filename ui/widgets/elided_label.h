// A line of muted text that never widens its panel. What does not fit is in its tooltip.
#pragma once

#include <QLabel>

namespace evofilter::ui {

class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Qt::Alignment side = Qt::AlignLeft);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace evofilter::ui
