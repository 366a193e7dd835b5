// The window's bottom line: the engine, why it is the CPU if it is, the pixel under the pointer,
// and the run's progress.
#pragma once

#include <QStatusBar>

class QLabel;

namespace evofilter::ui {

class Previewer;
class RunController;
struct Readings;

class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(const RunController& training, const Previewer& previewer);

private:
    void showProgress();
    void showReadings(const Readings& readings);

    const RunController& training_;
    QLabel* engine_;
    QLabel* note_;
    QLabel* readings_;
    QLabel* progress_;
};

} // namespace evofilter::ui
