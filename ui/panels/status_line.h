// The window's bottom line: the engine, why it is the CPU if it is, and the run's progress.
#pragma once

#include <QStatusBar>

class QLabel;

namespace evofilter::ui {

class RunController;

class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(const RunController& training);

private:
    void showProgress();

    const RunController& training_;
    QLabel* engine_;
    QLabel* note_;
    QLabel* progress_;
};

} // namespace evofilter::ui
