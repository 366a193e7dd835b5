// The best filter so far, a mask at a time: its heat map, its sum and its bias.
#pragma once

#include "core/filter/filter.h"
#include "ui/panels/card.h"

class QComboBox;

namespace evofilter::ui {

class ColourBar;
class HeatMap;
class Workspace;

class MaskPanel : public Card {
    Q_OBJECT

public:
    explicit MaskPanel(Workspace& workspace);

private:
    void showFilter(const Filter& filter);
    void showPicked();

    Filter filter_;
    QComboBox* picker_;
    HeatMap* heatMap_;
    ColourBar* key_;
    QLabel* summary_;
};

} // namespace evofilter::ui
