// The row that moves through a run: replay, single step, the generation slider and the pace.
#pragma once

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;

namespace evofilter::ui {

class Workspace;

class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Workspace& workspace);

signals:
    /// Step was asked for while no run goes on.
    void firstStepRequested();

private:
    void makePaces();
    void refresh();
    void step();
    void setReplaying(bool on);
    void advanceReplay();

    Workspace& workspace_;
    QAction* replay_;
    QAction* step_;
    QAction* keep_;
    /// A position for each snapshot, and a last one for the run's own filter.
    QSlider* slider_;
    QLabel* position_;
    QComboBox* pace_;
    QTimer frames_;
};

} // namespace evofilter::ui
