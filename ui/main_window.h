// The window. It only arranges the panels around one workspace.
#pragma once

#include "ui/model/workspace.h"

#include <QMainWindow>

namespace evofilter::ui {

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(EngineOpener opener, TypedSettings typed = {});
    ~MainWindow() override;

    [[nodiscard]] Workspace& workspace() { return workspace_; }

private:
    QWidget* makeMessageBar();

    Workspace workspace_;
};

} // namespace evofilter::ui
