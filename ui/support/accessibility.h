// Makes a window usable from the keyboard: the order of its controls, and the list of its keys.
#pragma once

class QMainWindow;
class QWidget;

namespace evofilter::ui {

/// Tab then goes through the tool bar and the panels in the order of their layouts and splitters.
void setTabOrderByLayout(QMainWindow& window);

/// Opens a dialog with every action of the window that has a key.
void showShortcuts(QMainWindow& window);

} // namespace evofilter::ui
