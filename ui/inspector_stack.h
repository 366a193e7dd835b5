// The inspectors of all models, with that of the shown filter on top.
#pragma once

#include <QStackedWidget>

namespace evofilter::ui {

class Workspace;

class InspectorStack : public QStackedWidget {
    Q_OBJECT

public:
    explicit InspectorStack(Workspace& workspace);
};

} // namespace evofilter::ui
