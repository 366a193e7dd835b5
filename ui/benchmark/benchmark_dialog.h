// The Benchmark dialog: a form, two plots and a table around the workspace's benchmark runner.
#pragma once

#include "core/settings/settings.h"
#include "ui/model/saver.h"
#include "ui/widgets/file_dialogs.h"

#include <QDialog>

class QProgressBar;
class QToolBar;

namespace evofilter::ui {

class BenchmarkRunner;
class MessageBar;
class ResultTable;
class SweepForm;
class SweepPlot;

/// Closing it stops the sweep. The results stay until the next one.
class BenchmarkDialog : public QDialog {
    Q_OBJECT

public:
    BenchmarkDialog(BenchmarkRunner& runner, KeptFiles kept, QWidget& window);

    /// Opens the dialog, to run with the GPU and the threads of these settings.
    void openFor(const EngineSettings& machine);

private:
    QToolBar* makeToolBar();
    void start();
    void refresh();
    void exportAs(const QString& extension, const std::string& text);

    BenchmarkRunner& runner_;
    EngineSettings machine_;
    bool checkingGpu_ = false;
    FileDialogs dialogs_{*this};
    Saver saver_;

    MessageBar* messages_;
    SweepForm* form_;
    std::array<SweepPlot*, 2> plots_;
    ResultTable* table_;
    QProgressBar* progress_;
    QAction* run_ = nullptr;
    QAction* stop_ = nullptr;
    std::array<QAction*, 2> exports_{};
};

} // namespace evofilter::ui
