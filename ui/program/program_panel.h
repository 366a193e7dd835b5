// The shown filter's program: its formula, which can be edited, and its tree.
#pragma once

#include "ui/inspector/inspector.h"

namespace evofilter::ui {

class FormulaField;
class TreeView;

class ProgramPanel : public Inspector {
    Q_OBJECT

public:
    ProgramPanel(Workspace& workspace, FilterEditor& editor);

protected:
    void showFilter() override;

private:
    void makeActions();
    void updateAvailability();
    void startTyping();
    /// Shows the program in place of the shown filter, and calls `then` once it is.
    void edit(const Program& program, bool amends, const std::function<void()>& then);

    FilterEditor& editor_;
    FormulaField* formula_;
    TreeView* tree_;
    QLabel* legend_;
    QLabel* summary_;
    QAction* copy_ = nullptr;
    QAction* type_ = nullptr;
};

} // namespace evofilter::ui
