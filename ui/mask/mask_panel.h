// The shown filter, a mask at a time: its weights, its frequency response and what it resembles.
#pragma once

#include "ui/inspector/inspector.h"
#include "ui/mask/mask_analyser.h"
#include "ui/mask/mask_editor.h"

class QComboBox;
class QStackedLayout;
class QTabBar;

namespace evofilter::ui {

class ColourBar;
class HeatMap;
class NumberField;
class ResponseView;
class WeightBars;

class MaskPanel : public Inspector {
    Q_OBJECT

public:
    MaskPanel(Workspace& workspace, FilterEditor& editor);
    ~MaskPanel() override;

protected:
    bool event(QEvent* event) override;
    void showFilter() override;

private:
    void addViews();
    void makeActions();
    void addFacts();

    [[nodiscard]] int picked() const;
    /// Whether each mask is only the weight of a derived channel.
    [[nodiscard]] bool showsBars() const;
    void showView();
    void showPicked();
    void showAnalysis(const MaskAnalysis& analysis);

    MaskEditor editor_;
    MaskAnalyser analyser_;
    /// Has no masks while no mask is shown.
    Filter filter_;
    /// Of its masks.
    QStringList names_;
    QComboBox* picker_;
    ColourBar* key_;
    HeatMap* heatMap_;
    ResponseView* response_;
    WeightBars* bars_;
    QTabBar* tabs_ = nullptr;
    QStackedLayout* views_ = nullptr;
    QWidget* facts_;
    QLabel* summary_;
    NumberField* bias_;
    QLabel* known_;
    QLabel* traits_;
    QAction* copy_ = nullptr;
    QAction* paste_ = nullptr;
};

} // namespace evofilter::ui
