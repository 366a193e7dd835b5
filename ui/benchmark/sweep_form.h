// The form in which the user picks the methods to time, and what varies.
#pragma once

#include "ui/benchmark/series.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace evofilter::ui {

class SweepForm : public QFrame {
    Q_OBJECT

public:
    SweepForm();

    /// Disables the GPU's methods for this reason, or enables them if it is empty.
    void setGpuProblem(const QString& problem);

    /// These throw a UsageError that says what to change.
    [[nodiscard]] Sweep sweep() const;
    /// With the GPU and the threads of `machine`.
    [[nodiscard]] std::vector<EngineSettings> methods(const EngineSettings& machine) const;

    [[nodiscard]] const Variable& variable() const { return allVariables()[varied_]; }

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Field {
        QLineEdit* line;
        /// Its list while it shows one value, and the other way round.
        QString otherText;
    };

    QLayout* makeMethods();
    QLayout* makeFields();
    void colourBoxes();
    void vary(int variable);

    /// In the order of allSeries() and of allVariables().
    std::vector<QCheckBox*> boxes_;
    std::vector<Field> fields_;
    QLabel* gpuProblem_;
    QLineEdit* seconds_;
    int varied_ = 0;
};

} // namespace evofilter::ui
