// The list of runs, and what can be done with the selected one.
#pragma once

#include "core/settings/typed_settings.h"
#include "ui/model/run.h"
#include "ui/widgets/card.h"
#include "ui/widgets/file_dialogs.h"

class QListWidget;

namespace evofilter::ui {

class RunRow;
class Workspace;

class RunsPanel : public Card {
    Q_OBJECT

public:
    explicit RunsPanel(Workspace& workspace);

signals:
    void settingsRequested(const evofilter::TypedSettings& settings);

private:
    void makeActions();
    void refresh();
    void updateAvailability();
    void selectNeighbour(int step);
    void restoreSettings();
    void copyCommand();
    void saveInputs();
    void remove();
    /// The selected run with its recipes; empty if no command can repeat it.
    [[nodiscard]] std::optional<Run> repeatable();

    Workspace& workspace_;
    QListWidget* list_;
    RunRow* row_;
    QLabel* hint_;
    FileDialogs dialogs_{*this};
    /// They need a selected run.
    QList<QAction*> forAnyRun_;
    QList<QAction*> forTrainedRun_;
    QAction* delete_ = nullptr;
};

} // namespace evofilter::ui
