// The row above the panes, and their keys: zoom, comparison, regions and display ranges.
#include "ui/images/image_bar.h"

#include "ui/images/range_form.h"
#include "ui/model/previewer.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/card.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QWidgetAction>

namespace evofilter::ui {
namespace {

constexpr Qt::Key flipKey = Qt::Key_X;

} // namespace

void styleAsPaneBar(QToolBar& bar) {
    bar.setStyleSheet("QToolBar { padding: 0; spacing: 4px; }"
                      "QToolBar > QToolButton { padding: 2px 4px; }"
                      "QToolBar > QToolButton[popupMode=\"2\"] { padding-right: 18px; }");
}

void bindTool(QAction& action, Tool tool, Inspection& inspection) {
    action.setCheckable(true);
    QObject::connect(&action, &QAction::triggered, &inspection,
                     [&inspection, tool](bool on) { inspection.setTool(on ? tool : Tool::Pan); });
    QObject::connect(&inspection, &Inspection::changed, &action, [&action, &inspection, tool] {
        action.setChecked(inspection.tool() == tool);
    });
}

ImageBar::ImageBar(Inspection& inspection, PairModel& pair, Previewer& previewer)
    : inspection_(inspection), pair_(pair), previewer_(previewer) {
    setObjectName("imageBar");
    setAccessibleName(tr("Image tools"));
    styleAsPaneBar(*this);
    addZoom();
    addStretch(*this);
    addComparison();
    addStretch(*this);
    addRegionTools();
    labels_ = command({"learnLabels", tr("Learn &labels"),
                       tr("Take the target as a map of classes, or paint some on the source"),
                       nullptr, tr("Ctrl+L"), "Labels"},
                      tr("Labels"));
    labels_->setCheckable(true);
    addStretch(*this);
    addRanges();

    connect(&inspection.zoom(), &ZoomModel::changed, this, &ImageBar::refresh);
    connect(&pair, &PairModel::stateChanged, this, &ImageBar::refresh);
    connect(&previewer, &Previewer::drawn, this, &ImageBar::refresh);
    refresh();
}

bool ImageBar::flipped() const {
    return flip_->isChecked();
}

bool ImageBar::split() const {
    return split_->isChecked();
}

bool ImageBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* key =
        event->type() == QEvent::KeyRelease ? static_cast<QKeyEvent*>(event) : nullptr;
    // The release of the key would go to another window.
    if ((key != nullptr && key->key() == flipKey && !key->isAutoRepeat()) ||
        event->type() == QEvent::WindowDeactivate)
        flip_->setChecked(false);
    return false;
}

QAction* ImageBar::command(ActionLabel label, const QString& buttonText,
                           const std::function<void()>& run) {
    if (label.menu == nullptr)
        label.menu = "View";
    QAction* action = makeAction(*this, label, run);
    if (!buttonText.isEmpty()) {
        action->setIconText(buttonText);
        addButtons(*this, {action});
    }
    return action;
}

void ImageBar::addZoom() {
    ZoomModel* zoom = &inspection_.zoom();
    fit_ = command(
        {"fitImages", tr("&Fit the images"), tr("Show the whole image"), nullptr, tr("Ctrl+0")},
        tr("Fit"), [zoom] { zoom->fit(); });
    actualSize_ =
        command({"actualSize", tr("&Actual size"),
                 tr("One pixel of the image to one of the screen"), nullptr, tr("Ctrl+1")},
                tr("100%"), [zoom] { zoom->setScale(1); });
    QAction* in =
        command({"zoomIn", tr("Zoom &in"), tr("Or scroll over an image"), nullptr, tr("Ctrl++")},
                {}, [zoom] { zoom->step(1); });
    QAction* out =
        command({"zoomOut", tr("Zoom &out"), tr("Or scroll over an image"), nullptr, tr("Ctrl+-")},
                {}, [zoom] { zoom->step(-1); });
    in->setShortcuts({in->shortcut(), tr("Ctrl+=")});
    needImage_ << fit_ << actualSize_ << in << out;

    percent_ = styledLabel({}, "muted");
    percent_->setObjectName("zoomPercent");
    percent_->setAccessibleName(tr("Zoom"));
    percent_->setToolTip(tr("Scroll over an image to zoom, and drag it to pan"));
    percent_->setIndent(4);
    percent_->setFixedWidth(fontMetrics().horizontalAdvance("25,600%") + 8);
    addWidget(percent_);
}

void ImageBar::addComparison() {
    flip_ =
        command({"flip", tr("Fli&p output and target"),
                 tr("Output and target change places while you hold the key"), nullptr, flipKey},
                tr("Flip"));
    split_ = command({"split", tr("&Split output and target"),
                      tr("Show both in one pane, with a divider to drag"), nullptr, Qt::Key_S},
                     tr("Split"));
    for (QAction* action : {flip_, split_}) {
        action->setCheckable(true);
        action->setAutoRepeat(false);
        connect(action, &QAction::toggled, this, &ImageBar::comparisonChanged);
        needOutput_ << action;
    }
    connect(flip_, &QAction::toggled, this, [this](bool on) {
        if (on)
            qApp->installEventFilter(this);
        else
            qApp->removeEventFilter(this);
    });
}

void ImageBar::addRegionTools() {
    QAction* trainOn = command({"trainOnRegion", tr("Draw regions to &train on"),
                                tr("Drag over an image to train only there. So does Shift+drag"),
                                nullptr, Qt::Key_T},
                               tr("Train on"));
    QAction* leaveOut =
        command({"leaveOutRegion", tr("Draw regions to &leave out"),
                 tr("Drag over an image to leave that out of training. So does Ctrl+drag"), nullptr,
                 Qt::Key_L},
                tr("Leave out"));
    bindTool(*trainOn, Tool::TrainOn, inspection_);
    bindTool(*leaveOut, Tool::LeaveOut, inspection_);
    needImage_ << trainOn << leaveOut;
    undoRegion_ = command({"removeLastRegion", tr("&Remove the last region"),
                           tr("Right-click a region to remove that one"), nullptr, Qt::Key_R},
                          {}, [this] {
                              pair_.editRegions([](auto& regions) {
                                  if (!regions.empty())
                                      regions.pop_back();
                              });
                          });
}

void ImageBar::addRanges() {
    QMenu* menu = makeMenu(*this, {"displayRange", tr("Range"),
                                   tr("Which values are shown as black and white, and the scale of "
                                      "the error. The data is not changed")});
    auto* form = new RangeForm(pair_, previewer_, inspection_.zoom());
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(form);
    menu->addAction(holder);
    addButtons(*this, {menu->menuAction()});

    needImage_ << menu->menuAction()
               << command({"brighter", tr("Show &brighter"), tr("Halve the display ranges"),
                           nullptr, Qt::Key_E},
                          {}, [this] { scaleRanges(0.5); })
               << command({"darker", tr("Show dar&ker"), tr("Double the display ranges"), nullptr,
                           tr("Shift+E")},
                          {}, [this] { scaleRanges(2); });
    needOutput_ << command({"finerError", tr("Magnif&y the error"), tr("Halve the error's scale"),
                            nullptr, Qt::Key_BracketRight},
                           {}, [this] { scaleErrorLimit(0.5); })
                << command({"coarserError", tr("Re&duce the error"), tr("Double the error's scale"),
                            nullptr, Qt::Key_BracketLeft},
                           {}, [this] { scaleErrorLimit(2); });
    needImage_ << command({"automaticRanges", tr("A&utomatic ranges"),
                           tr("Let the display ranges and the error's scale follow the data"),
                           nullptr, Qt::Key_A},
                          {}, [form] { form->reset(); });
}

void ImageBar::scaleRanges(double factor) {
    for (const Role role : roles) {
        const auto [black, white] = pair_.range(role);
        const DisplayRange scaled{black, black + factor * (white - black)};
        if (scaled.usable())
            pair_.setRange(role, scaled);
    }
}

void ImageBar::scaleErrorLimit(double factor) {
    const double limit = factor * previewer_.chosenErrorLimit().value_or(previewer_.errorLimit());
    if (DisplayRange{0, limit}.usable())
        previewer_.setErrorLimit(limit);
}

void ImageBar::refresh() {
    const bool image = !pair_.current().empty();
    for (QAction* action : std::as_const(needImage_))
        action->setEnabled(image);
    for (QAction* action : std::as_const(needOutput_))
        action->setEnabled(!previewer_.layer(Pane::Output).empty());
    undoRegion_->setEnabled(!pair_.current().regions().empty());
    const double percent = 100 * inspection_.zoom().scale();
    const QString number = percent < 10 ? QString::number(percent, 'g', 2) : formatCount(percent);
    percent_->setText(image ? number + '%' : QString());
}

} // namespace evofilter::ui
