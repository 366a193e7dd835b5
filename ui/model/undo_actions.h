// Edit > Undo and Edit > Redo, named after their steps.
#pragma once

#include <QList>

class QAction;
class QObject;

namespace evofilter::ui {

class History;

QList<QAction*> makeUndoActions(History& history, QObject& owner);

} // namespace evofilter::ui
