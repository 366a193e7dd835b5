// The "Apply to" menu, which takes the filter that is shown to other images.
#pragma once

#include "ui/widgets/file_dialogs.h"

#include <QObject>

class QAction;

namespace evofilter::ui {

class BatchDialog;
class TrialDialog;
class Workspace;

class ApplyMenu : public QObject {
    Q_OBJECT

public:
    ApplyMenu(QWidget& window, Workspace& workspace, FileDialogs& dialogs);

    /// For the File menu and the tool bar.
    [[nodiscard]] QAction* action() const { return action_; }

private:
    QAction* action_;
    /// Made when they are first asked for.
    TrialDialog* trial_ = nullptr;
    BatchDialog* batch_ = nullptr;
};

} // namespace evofilter::ui
