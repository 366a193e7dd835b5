// The best filter so far, a mask at a time: its heat map, its sum and its bias.
#pragma once

#include "core/filter/filter.h"
#include "ui/panels/card.h"

class QComboBox;

namespace evofilter::ui {

class ColourBar;
class HeatMap;
struct Run;

class MaskPanel : public Card {
    Q_OBJECT

public:
    MaskPanel();

    void showRun(const Run& run);

private:
    void showPicked();

    Filter filter_;
    QComboBox* picker_;
    HeatMap* heatMap_;
    ColourBar* key_;
    QLabel* summary_;
};

} // namespace evofilter::ui
