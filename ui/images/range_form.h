// The fields for the display ranges and the error's scale. An empty field is automatic.
#pragma once

#include "ui/model/pair_entry.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace evofilter::ui {

class PairModel;
class Previewer;
class ZoomModel;

class RangeForm : public QWidget {
    Q_OBJECT

public:
    RangeForm(PairModel& pair, Previewer& previewer, const ZoomModel& zoom);

    /// Makes everything automatic.
    void reset();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    /// A menu would keep Tab for its own entries.
    bool focusNextPrevChild(bool next) override;

private:
    struct RangeFields {
        QLineEdit* black;
        QLineEdit* white;
    };

    QLineEdit* makeField(const char* name, const QString& label);
    void takeRange(Role role);
    void takeErrorLimit();
    void stretchToView();
    void showValues();
    void showProblem(const QString& problem);

    PairModel& pair_;
    Previewer& previewer_;
    const ZoomModel& zoom_;
    std::array<RangeFields, roles.size()> ranges_;
    QLineEdit* errorLimit_;
    QLabel* hint_;
};

} // namespace evofilter::ui
