// The four panes, all of one size: source and target above, output and error below.
#pragma once

#include "ui/model/pair_model.h"

#include <QWidget>

namespace evofilter::ui {

class InputPane;
class Workspace;

class ImageGrid : public QWidget {
    Q_OBJECT

public:
    explicit ImageGrid(Workspace& workspace);

    /// The role of the pane under the pointer, or else the one that is missing.
    [[nodiscard]] Role pasteRole() const;

signals:
    void browseRequested(evofilter::ui::Role role);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    PairModel& pair_;
    InputPane* source_;
    InputPane* target_;
};

} // namespace evofilter::ui
