// The weights of a filter whose masks are 1 x 1, as a bar for each, which can be typed over.
#pragma once

#include "core/filter/filter.h"

#include <QTreeWidget>

namespace evofilter::ui {

class WeightBars : public QTreeWidget {
    Q_OBJECT

public:
    WeightBars();

    /// With a name for each mask. `limit` is the magnitude of a full bar.
    void setWeights(const Filter& filter, const QStringList& names, double limit);

signals:
    void picked(int mask);
    void weightTyped(int mask, const QString& text);
};

} // namespace evofilter::ui
