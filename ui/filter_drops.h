// Opens a filter or a mask that is dropped anywhere on the window.
#pragma once

#include <QObject>

namespace evofilter::ui {

class Workspace;

/// Make it after ProjectCommands, so that it sees a .json first.
class FilterDrops : public QObject {
public:
    FilterDrops(QWidget& window, Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& window_;
    Workspace& workspace_;
};

} // namespace evofilter::ui
