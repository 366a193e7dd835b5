// The form in which the user picks the methods to time, and what varies.
#include "ui/benchmark/sweep_form.h"

#include "core/base/error.h"
#include "core/benchmark/sweep_options.h"
#include "ui/panels/card.h"
#include "ui/support/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace evofilter::ui {
namespace {

/// In widths of an average character.
constexpr int formWidth = 38;

void addField(QLayout& layout, const QString& name, const QString& title, QWidget* editor) {
    editor->setObjectName("sweep-" + name);
    editor->setAccessibleName(title);
    QLabel* label = styledLabel(title, "muted");
    label->setBuddy(editor);
    label->setContentsMargins(0, 5, 0, 0);
    layout.addWidget(label);
    layout.addWidget(editor);
}

} // namespace

SweepForm::SweepForm()
    : gpuProblem_(styledLabel({}, "muted")),
      seconds_(new QLineEdit(QString::number(Sweep().seconds))) {
    setObjectName("settings");
    setProperty("card", true);
    setFixedWidth(formWidth * fontMetrics().averageCharWidth());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 7, 10, 10);
    layout->setSpacing(16);
    layout->addLayout(makeMethods());
    layout->addLayout(makeFields());
    layout->addStretch();
}

QLayout* SweepForm::makeMethods() {
    auto* layout = new QVBoxLayout;
    layout->setSpacing(8);
    layout->addWidget(styledLabel(tr("Methods"), "heading"));
    for (const Series& series : allSeries()) {
        QCheckBox* box = boxes_.emplace_back(new QCheckBox(series.title));
        box->setObjectName(series.name);
        box->setToolTip(series.help);
        box->setChecked(true);
        layout->addWidget(box);
    }
    colourBoxes();
    gpuProblem_->setObjectName("gpuProblem");
    gpuProblem_->setWordWrap(true);
    layout->addWidget(gpuProblem_);
    return layout;
}

void SweepForm::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        colourBoxes();
}

void SweepForm::colourBoxes() {
    // In the colours of their curves, the boxes are also the plots' legend.
    for (std::size_t i = 0; i < boxes_.size(); ++i)
        boxes_[i]->setStyleSheet(QStringLiteral("::indicator:enabled, ::indicator:checked "
                                                "{ border-color: %1; } "
                                                "::indicator:checked { background: %1; }")
                                     .arg(allSeries()[i].colour->name()));
}

QLayout* SweepForm::makeFields() {
    auto* layout = new QVBoxLayout;
    layout->setSpacing(3);
    layout->addWidget(styledLabel(tr("Workload"), "heading"));
    auto* varies = new QComboBox;
    varies->setItemDelegate(new QStyledItemDelegate(varies));
    addField(*layout, "varies", tr("What varies"), varies);
    for (const Variable& each : allVariables()) {
        const bool varied = &each == &variable();
        auto* line = new QLineEdit(varied ? each.list : each.single);
        line->setToolTip(tr("One value; or, if it is what varies, several with commas between"));
        fields_.push_back({line, varied ? each.single : each.list});
        varies->addItem(each.title);
        addField(*layout, toQt(each.option), each.title, line);
    }
    addField(*layout, "seconds", tr("Seconds a measurement"), seconds_);
    connect(varies, &QComboBox::currentIndexChanged, this, &SweepForm::vary);
    return layout;
}

void SweepForm::vary(int variable) {
    for (const int changed : {std::exchange(varied_, variable), variable}) {
        Field& field = fields_[changed];
        field.line->setText(std::exchange(field.otherText, field.line->text()));
    }
}

void SweepForm::setGpuProblem(const QString& problem) {
    const bool available = problem.isEmpty();
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        QCheckBox& box = *boxes_[i];
        if (allSeries()[i].onGpu() && box.isEnabledTo(this) != available) {
            box.setEnabled(available);
            box.setChecked(available);
        }
    }
    gpuProblem_->setText(tr("These four need a GPU. %1").arg(problem));
    gpuProblem_->setVisible(!available);
}

Sweep SweepForm::sweep() const {
    SweepOptions options{{"seconds", seconds_->text().toStdString()}};
    for (int i = 0; i < std::ssize(fields_); ++i) {
        const QString text = fields_[i].line->text();
        if (i != varied_ && text.contains(','))
            throw UsageError("{} takes one value, not '{}', since it is not what varies.",
                             allVariables()[i].title.toStdString(), text.toStdString());
        options[allVariables()[i].option] = text.toStdString();
    }
    return parseSweep(options);
}

std::vector<EngineSettings> SweepForm::methods(const EngineSettings& machine) const {
    std::vector<EngineSettings> chosen;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const EngineSettings& settings = allSeries()[i].settings;
        if (boxes_[i]->isChecked())
            chosen.push_back({settings.choice, settings.method, machine.gpu, machine.threads});
    }
    if (chosen.empty())
        throw UsageError("Choose at least one method.");
    return chosen;
}

} // namespace evofilter::ui
