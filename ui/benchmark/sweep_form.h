// The form in which the user picks the methods to time, and what varies.
#pragma once

#include "ui/benchmark/series.h"

#include <QFrame>

class QBoxLayout;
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
    [[nodiscard]] std::vector<Entrant> methods(const EngineSettings& machine) const;

    [[nodiscard]] const Variable& variable() const { return allVariables(model_)[varied_]; }

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Field {
        QLabel* label;
        QLineEdit* line;
        /// Its list while it shows one value, and the other way round.
        QString otherText{};
    };

    QLayout* makeMethods();
    QLayout* makeFields();
    void showModel(ModelKind model);
    void makeBoxes();
    void colourBoxes();
    void vary(int variable);

    /// In the order of allSeries() and of allVariables().
    std::vector<QCheckBox*> boxes_;
    std::vector<Field> fields_;
    QBoxLayout* boxLayout_;
    QString problem_;
    QLabel* gpuProblem_;
    QComboBox* varies_;
    QLineEdit* seconds_;
    ModelKind model_ = ModelKind::Masks;
    int varied_ = 0;
};

} // namespace evofilter::ui
