// The form in which the user picks the methods to time, and what varies.
#include "ui/benchmark/sweep_form.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/benchmark/sweep_options.h"
#include "ui/support/text.h"
#include "ui/widgets/card.h"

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

QLabel* addField(QLayout& layout, const QString& name, const QString& title, QWidget* editor) {
    editor->setObjectName("sweep-" + name);
    editor->setAccessibleName(title);
    QLabel* label = styledLabel(title, "muted");
    label->setBuddy(editor);
    label->setContentsMargins(0, 5, 0, 0);
    layout.addWidget(label);
    layout.addWidget(editor);
    return label;
}

QComboBox* makeChoice() {
    auto* choice = new QComboBox;
    choice->setItemDelegate(new QStyledItemDelegate(choice));
    return choice;
}

} // namespace

SweepForm::SweepForm()
    : boxLayout_(new QVBoxLayout),
      gpuProblem_(styledLabel({}, "muted")),
      varies_(makeChoice()),
      seconds_(new QLineEdit(QString::number(Sweep().seconds))) {
    setObjectName("settings");
    setProperty("card", true);
    setFixedWidth(formWidth * fontMetrics().averageCharWidth());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 7, 10, 10);
    layout->setSpacing(12);
    layout->addLayout(makeMethods());
    layout->addLayout(makeFields());
    layout->addStretch();
    showModel(model_);
}

QLayout* SweepForm::makeMethods() {
    auto* layout = new QVBoxLayout;
    layout->setSpacing(8);
    layout->addWidget(styledLabel(tr("Methods"), "heading"));
    auto* model = makeChoice();
    model->setObjectName("sweep-model");
    model->setAccessibleName(tr("Model"));
    model->addItems({tr("Masks"), tr("Programs")});
    connect(model, &QComboBox::currentIndexChanged, this,
            [this](int index) { showModel(static_cast<ModelKind>(index)); });
    layout->addWidget(model);
    layout->addLayout(boxLayout_);
    gpuProblem_->setObjectName("gpuProblem");
    gpuProblem_->setWordWrap(true);
    layout->addWidget(gpuProblem_);
    return layout;
}

void SweepForm::showModel(ModelKind model) {
    model_ = model;
    makeBoxes();
    for (int i = 0; i < std::ssize(fields_); ++i) {
        const Variable& each = allVariables(model)[i];
        varies_->setItemText(i, each.title);
        fields_[i].label->setText(each.title);
        fields_[i].line->setAccessibleName(each.title);
        fields_[i].line->setText(i == varied_ ? each.list : each.single);
        fields_[i].otherText = i == varied_ ? each.single : each.list;
    }
}

void SweepForm::makeBoxes() {
    qDeleteAll(std::exchange(boxes_, {}));
    QWidget* before = findChild<QComboBox*>("sweep-model");
    for (const Series& series : allSeries(model_)) {
        QCheckBox* box = boxes_.emplace_back(new QCheckBox(series.title));
        box->setObjectName(series.name);
        box->setToolTip(series.help);
        box->setChecked(true);
        boxLayout_->addWidget(box);
        setTabOrder(std::exchange(before, box), box);
    }
    colourBoxes();
    setGpuProblem(problem_);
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
                                     .arg(allSeries(model_)[i].colour->name()));
}

QLayout* SweepForm::makeFields() {
    auto* layout = new QVBoxLayout;
    layout->setSpacing(3);
    layout->addWidget(styledLabel(tr("Workload"), "heading"));
    addField(*layout, "varies", tr("What varies"), varies_);
    for (const Variable& each : allVariables(model_)) {
        auto* line = new QLineEdit;
        line->setToolTip(tr("One value; or, if it is what varies, several with commas between"));
        fields_.push_back({addField(*layout, toQt(each.option), each.title, line), line});
        varies_->addItem(each.title);
    }
    addField(*layout, "seconds", tr("Seconds a measurement"), seconds_);
    connect(varies_, &QComboBox::currentIndexChanged, this, &SweepForm::vary);
    return layout;
}

void SweepForm::vary(int variable) {
    for (const int changed : {std::exchange(varied_, variable), variable}) {
        Field& field = fields_[changed];
        field.line->setText(std::exchange(field.otherText, field.line->text()));
    }
}

void SweepForm::setGpuProblem(const QString& problem) {
    problem_ = problem;
    const bool available = problem.isEmpty();
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        QCheckBox& box = *boxes_[i];
        if (allSeries(model_)[i].onGpu() && box.isEnabledTo(this) != available) {
            box.setEnabled(available);
            box.setChecked(available);
        }
    }
    gpuProblem_->setText(tr("These four need a GPU. %1").arg(problem));
    gpuProblem_->setVisible(!available);
}

Sweep SweepForm::sweep() const {
    SweepOptions options{{"seconds", seconds_->text().toStdString()},
                         {"model", std::string(nameOf(model_))}};
    for (int i = 0; i < std::ssize(fields_); ++i) {
        const QString text = fields_[i].line->text();
        if (i != varied_ && text.contains(','))
            throw UsageError("{} takes one value, not '{}', since it is not what varies.",
                             allVariables(model_)[i].title.toStdString(), text.toStdString());
        options[allVariables(model_)[i].option] = text.toStdString();
    }
    return parseSweep(options);
}

std::vector<Entrant> SweepForm::methods(const EngineSettings& machine) const {
    std::vector<Entrant> chosen;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const auto& [settings, trial] = allSeries(model_)[i].entrant;
        if (boxes_[i]->isChecked())
            chosen.push_back(
                {{settings.choice, settings.method, machine.gpu, machine.threads}, trial});
    }
    if (chosen.empty())
        throw UsageError("Choose at least one method.");
    return chosen;
}

} // namespace evofilter::ui
