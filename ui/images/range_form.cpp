// The fields for the display ranges and the error's scale. An empty field is automatic.
#include "ui/images/range_form.h"

#include "ui/images/zoom_model.h"
#include "ui/model/previewer.h"
#include "ui/support/theme.h"
#include "ui/widgets/card.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace evofilter::ui {
namespace {

/// NaN if the field holds something else than a number.
double numberIn(const QLineEdit& field, double ifEmpty) {
    const QString text = field.text().trimmed().replace("−", "-");
    bool valid = true;
    const double number = text.isEmpty() ? ifEmpty : text.toDouble(&valid);
    return valid ? number : std::numeric_limits<double>::quiet_NaN();
}

void showNumber(QLineEdit& field, std::optional<double> chosen, double automatic) {
    field.setText(chosen ? QString::number(*chosen, 'g', 7) : QString());
    field.setPlaceholderText(QString::number(automatic));
}

} // namespace

RangeForm::RangeForm(PairModel& pair, Previewer& previewer, const ZoomModel& zoom)
    : pair_(pair),
      previewer_(previewer),
      zoom_(zoom),
      ranges_{
          {{makeField("sourceBlack", tr("The source's value that is shown as black")),
            makeField("sourceWhite", tr("The source's value that is shown as white"))},
           {makeField("targetBlack", tr("The value of target and output that is shown as black")),
            makeField("targetWhite",
                      tr("The value of target and output that is shown as white"))}}},
      errorLimit_(makeField("errorLimit", tr("The error that has the full colour"))),
      hint_(styledLabel({}, "muted")) {
    auto* grid = new QGridLayout(this);
    grid->addWidget(styledLabel(tr("Black"), "muted"), 0, 1);
    grid->addWidget(styledLabel(tr("White"), "muted"), 0, 2);
    for (int row = 1; const Role role : roles) {
        const auto [black, white] = ranges_[static_cast<std::size_t>(role)];
        grid->addWidget(new QLabel(role == Role::Source ? tr("Source") : tr("Target, output")), row,
                        0);
        grid->addWidget(black, row, 1);
        grid->addWidget(white, row++, 2);
        for (const QLineEdit* field : {black, white})
            connect(field, &QLineEdit::textEdited, this, [this, role] { takeRange(role); });
    }
    grid->addWidget(new QLabel(tr("Error scale ±")), 3, 0);
    grid->addWidget(errorLimit_, 3, 1);
    connect(errorLimit_, &QLineEdit::textEdited, this, &RangeForm::takeErrorLimit);
    hint_->setObjectName("rangeHint");
    grid->addWidget(hint_, 4, 0, 1, 3);

    const auto addButton = [&](int column, const char* name, const QString& text,
                               const QString& help, void (RangeForm::*run)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(help);
        grid->addWidget(button, 5, column);
        connect(button, &QPushButton::clicked, this, run);
    };
    addButton(1, "stretchRanges", tr("Stretch"), tr("Fit both ranges to the values in view"),
              &RangeForm::stretchToView);
    addButton(2, "resetRanges", tr("Automatic"), tr("Let all follow the data (A)"),
              &RangeForm::reset);
    showProblem({});
}

void RangeForm::reset() {
    for (const Role role : roles)
        pair_.setRange(role, {});
    previewer_.setErrorLimit({});
    showValues();
}

void RangeForm::showEvent(QShowEvent* /*event*/) {
    showValues();
    ranges_.front().black->setFocus();
}

void RangeForm::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        parentWidget()->close();
    else
        QWidget::keyPressEvent(event);
}

bool RangeForm::focusNextPrevChild(bool next) {
    QList<QWidget*> stops = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    stops.removeIf([](const QWidget* widget) { return widget->focusPolicy() == Qt::NoFocus; });
    const qsizetype stop = stops.indexOf(focusWidget()) + (next ? 1 : -1) + stops.size();
    stops[stop % stops.size()]->setFocus(Qt::TabFocusReason);
    return true;
}

QLineEdit* RangeForm::makeField(const char* name, const QString& label) {
    auto* field = new QLineEdit(this);
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setToolTip(label);
    field->setFixedWidth(fontMetrics().horizontalAdvance("-0.00000000000"));
    return field;
}

void RangeForm::takeRange(Role role) {
    const auto [black, white] = ranges_[static_cast<std::size_t>(role)];
    const DisplayRange automatic = pair_.current().loaded(role).range;
    const DisplayRange range{numberIn(*black, automatic.black), numberIn(*white, automatic.white)};
    showProblem(range.usable() ? QString() : tr("Give two numbers, with white above black."));
    if (range.usable())
        pair_.setRange(role, range);
}

void RangeForm::takeErrorLimit() {
    const double limit = numberIn(*errorLimit_, 1);
    const bool usable = DisplayRange{0, limit}.usable();
    showProblem(usable ? QString() : tr("The error scale is a number above 0."));
    if (usable)
        previewer_.setErrorLimit(errorLimit_->text().trimmed().isEmpty() ? std::nullopt
                                                                         : std::optional(limit));
}

void RangeForm::stretchToView() {
    for (const Role role : roles) {
        const Image& image = pair_.image(role);
        const cv::Rect region =
            toRect(zoom_.visible().toAlignedRect()) & cv::Rect({}, image.size());
        if (region.empty())
            continue;
        // A sample is quick at any size.
        const int step = 1 + std::max(region.width, region.height) / 256;
        if (const DisplayRange range = usedRange(sampled(pixelsOf(image), {region, step}));
            range.usable())
            pair_.setRange(role, range);
    }
    showValues();
}

void RangeForm::showValues() {
    for (const Role role : roles) {
        const auto [black, white] = ranges_[static_cast<std::size_t>(role)];
        const LoadedImage& image = pair_.current().loaded(role);
        const std::optional<DisplayRange>& chosen = image.chosenRange;
        showNumber(*black, chosen ? std::optional(chosen->black) : std::nullopt, image.range.black);
        showNumber(*white, chosen ? std::optional(chosen->white) : std::nullopt, image.range.white);
    }
    showNumber(*errorLimit_, previewer_.chosenErrorLimit(), 0);
    errorLimit_->setPlaceholderText(tr("auto"));
    showProblem({});
}

void RangeForm::showProblem(const QString& problem) {
    hint_->setText(problem.isEmpty() ? tr("Empty is automatic. Only the display changes.")
                                     : problem);
    setStyleFlag(*hint_, "problem", !problem.isEmpty());
}

} // namespace evofilter::ui
