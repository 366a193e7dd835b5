// The best mask so far: its heat map, its sum and its bias.
#pragma once

#include "ui/panels/card.h"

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
    HeatMap* heatMap_;
    ColourBar* key_;
    QLabel* summary_;
};

} // namespace evofilter::ui
