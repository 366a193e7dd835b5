// What the user can ask of the list of pairs: the Pairs menu, and the buttons of that panel.
#pragma once

#include <QObject>

class QAction;
class QMainWindow;

namespace evofilter::ui {

class FileDialogs;
class PairModel;
class PairsPanel;

class PairCommands : public QObject {
    Q_OBJECT

public:
    PairCommands(QMainWindow& window, PairModel& pairs, PairsPanel& panel, FileDialogs& dialogs);

private:
    void addFolders();
    void openWeights(bool forAll);
    void updateAvailability();

    PairModel& pairs_;
    FileDialogs& dialogs_;
    QAction* add_;
    QAction* remove_;
    QAction* removeAll_;
    QAction* weights_;
    QAction* weightsForAll_;
    QAction* clearWeights_;
    QAction* align_;
    QAction* undoAlign_;
};

} // namespace evofilter::ui
