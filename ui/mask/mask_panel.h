// The shown filter, a mask at a time: its weights, its frequency response and what it resembles.
#pragma once

#include "ui/mask/mask_analyser.h"
#include "ui/mask/mask_editor.h"
#include "ui/panels/card.h"

class QComboBox;

namespace evofilter::ui {

class ColourBar;
class HeatMap;
class NumberField;
class ResponseView;

class MaskPanel : public Card {
    Q_OBJECT

public:
    explicit MaskPanel(Workspace& workspace);
    ~MaskPanel() override;

protected:
    bool event(QEvent* event) override;

private:
    void addViews();
    void addEditButtons(QBoxLayout& row);
    void addFacts();

    [[nodiscard]] int picked() const;
    void showFilter();
    void showPicked();
    void showAnalysis(const MaskAnalysis& analysis);

    Workspace& workspace_;
    MaskEditor editor_;
    MaskAnalyser analyser_;
    /// Has no masks while there is no run.
    Filter filter_;
    QComboBox* picker_;
    ColourBar* key_;
    HeatMap* heatMap_;
    ResponseView* response_;
    QWidget* facts_;
    QLabel* summary_;
    NumberField* bias_;
    QLabel* known_;
    QLabel* traits_;
    QAction* copy_ = nullptr;
    QAction* paste_ = nullptr;
};

} // namespace evofilter::ui
