// What the user can ask for: the actions, their menus and tool bar, and when each is available.
#pragma once

#include "ui/model/pair_model.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/file_dialogs.h"

class QActionGroup;
class QMainWindow;

namespace evofilter {
struct ExportFormat;
}

namespace evofilter::ui {

class BenchmarkDialog;
class ExportDialog;
class ImageGrid;
class PairsPanel;
class SettingsForm;
class Workspace;

class Commands : public QObject {
    Q_OBJECT

public:
    Commands(QMainWindow& window, Workspace& workspace, SettingsForm& form, const ImageGrid& grid,
             PairsPanel& pairs);

private:
    void addFileMenu(const ImageGrid& grid);
    void addTrainMenu();
    void addHelpMenu();
    void addToolBar();
    void updateAvailability();

    void browse(Role role);
    void train(bool continues);
    void benchmark();
    void exportFilter(const ExportFormat& format);
    void saveOutput();

    QMainWindow& window_;
    Workspace& workspace_;
    SettingsForm& form_;
    FileDialogs dialogs_;
    /// Made when they are first asked for.
    BenchmarkDialog* benchmarkDialog_ = nullptr;
    ExportDialog* exportDialog_ = nullptr;

    QAction* openSource_ = nullptr;
    QAction* openTarget_ = nullptr;
    QAction* openFilter_ = nullptr;
    QAction* examples_ = nullptr;
    QAction* swap_ = nullptr;
    QAction* export_ = nullptr;
    QAction* saveOutput_ = nullptr;
    QAction* apply_ = nullptr;
    QAction* train_ = nullptr;
    QAction* continue_ = nullptr;
    QAction* pause_ = nullptr;
    QAction* stop_ = nullptr;
    QAction* fullSpeed_ = nullptr;
    QAction* benchmark_ = nullptr;
    /// The actions that need a filter.
    QActionGroup* writers_ = nullptr;
};

} // namespace evofilter::ui
