// A button that fits into a card's header or footer.
#pragma once

class QAction;
class QWidget;

namespace evofilter::ui {

/// It has the action's name, and shows its icon if there is one and its text otherwise.
QWidget* smallButton(QAction* action);

} // namespace evofilter::ui
