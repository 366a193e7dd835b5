// The row above the panes while there are labels, and its keys: brush, classes and overlay.
#include "ui/images/label_bar.h"

#include "core/apply/apply_channels.h"
#include "core/formats/image_file.h"
#include "ui/images/image_bar.h"
#include "ui/model/image_choice.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/card.h"
#include "ui/widgets/swatch.h"

#include <QColorDialog>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QSlider>
#include <QStyledItemDelegate>

namespace evofilter::ui {
namespace {

constexpr std::array brushWidths{1, 3, 5, 9, 15, 25, 41, 65, 101, 161, 255};

void saveImage(Workspace& workspace, const QString& path, const std::function<Image()>& make) {
    workspace.saver().save(path, [make, to = toPath(path)] { return writeImage(to, make()); });
}

} // namespace

LabelBar::LabelBar(Inspection& inspection, Workspace& workspace)
    : inspection_(inspection), workspace_(workspace), labelling_(workspace.labelling()) {
    setObjectName("labelBar");
    setAccessibleName(tr("Label tools"));
    styleAsPaneBar(*this);
    addBrush();
    addStretch(*this);
    addClasses();
    addStretch(*this);
    addOverlay();

    connect(&labelling_, &Labelling::looksChanged, this, &LabelBar::showClasses);
    connect(&workspace, &Workspace::changed, this, &LabelBar::refresh);
    refresh();
}

void LabelBar::addStroke(const WetStroke& stroke) {
    if (!workspace_.pair().current().has(Role::Source) || !labelling_.problem().isEmpty()) {
        workspace_.refuse(labelling_.problem().isEmpty() ? tr("First load a source to paint on.")
                                                         : labelling_.problem());
        return;
    }
    Stroke added{.width = stroke.width};
    if (stroke.colour.isValid())
        added.label = labelling_.current().label;
    for (const QPoint point : stroke.points)
        added.points.push_back(cv::Point(point.x(), point.y()) +
                               workspace_.pair().current().origin());
    workspace_.pair().addStroke(added);
    inspection_.setWetStrokes(inspection_.wetStrokes() + QList{stroke});
}

QAction* LabelBar::command(ActionLabel label, const std::function<void()>& run) {
    label.menu = "Labels";
    all_ << makeAction(*this, label, run);
    return all_.constLast();
}

QSlider* LabelBar::addSlider(const char* name, const QString& label, const QString& help,
                             int most) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setAccessibleName(label);
    slider->setToolTip(help);
    slider->setMaximum(most);
    slider->setPageStep(most / 10);
    slider->setFixedWidth(60);
    slider->setFocusPolicy(Qt::TabFocus);
    addWidget(slider);
    return slider;
}

void LabelBar::addBrush() {
    QAction* brush =
        command({"brush", tr("&Brush"),
                 tr("Paint the class on any pane. The middle button and the arrows still pan"),
                 nullptr, Qt::Key_B});
    QAction* eraser =
        command({"eraser", tr("&Eraser"), tr("Take labels away"), nullptr, tr("Shift+B")});
    bindTool(*brush, Tool::Brush, inspection_);
    bindTool(*eraser, Tool::Eraser, inspection_);
    addButtons(*this, {brush, eraser});

    QSlider* width =
        addSlider("brushWidth", tr("Brush width"),
                  tr("The brush's width in pixels of the image (- and +)"), brushWidths.size() - 1);
    QLabel* pixels = styledLabel({}, "muted");
    pixels->setFixedWidth(fontMetrics().horizontalAdvance("255 px") + 2);
    addWidget(pixels);
    connect(width, &QSlider::valueChanged, this, [this, pixels](int index) {
        inspection_.setBrushWidth(brushWidths.at(index));
        pixels->setText(tr("%1 px").arg(brushWidths.at(index)));
    });
    width->setValue(static_cast<int>(std::ranges::find(brushWidths, inspection_.brushWidth()) -
                                     brushWidths.begin()));
    // Until the user sets it, the brush grows with the image, so that a stroke can be seen.
    connect(&workspace_.pair(), &PairModel::imageChanged, width,
            [this, width, usual = width->value(), own = width->value()]() mutable {
                const cv::Size size = workspace_.pair().image(Role::Source).size();
                const int wanted = std::max(size.width, size.height) / 150;
                const auto fitting =
                    std::ranges::count_if(brushWidths, [&](int each) { return each < wanted; });
                if (width->value() == own)
                    width->setValue(
                        own = std::clamp(static_cast<int>(fitting), usual, width->maximum()));
            });
    command({.name = "widerBrush", .text = tr("&Wider brush")}, [width] {
        width->setValue(width->value() + 1);
    })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    command({.name = "narrowerBrush", .text = tr("Narrower br&ush"), .key = Qt::Key_Minus},
            [width] { width->setValue(width->value() - 1); });
}

void LabelBar::addClasses() {
    classes_ = new QComboBox;
    classes_->setObjectName("classPicker");
    classes_->setProperty("compact", true);
    classes_->setAccessibleName(tr("Class"));
    classes_->setToolTip(tr("The class that the brush paints (1 to 9, with the brush in hand)"));
    classes_->setItemDelegate(new QStyledItemDelegate(classes_));
    classes_->setFixedWidth(116);
    classes_->setFocusPolicy(Qt::TabFocus);
    addWidget(classes_);
    connect(classes_, &QComboBox::activated, this, [this](int index) {
        labelling_.select(index);
        inspection_.setTool(Tool::Brush);
    });

    add_ = command({"addClass", tr("&Add a class"), tr("Add a class to paint"), nullptr, Qt::Key_N},
                   [this] {
                       labelling_.add();
                       inspection_.setTool(Tool::Brush);
                   });
    add_->setIconText(tr("Add"));
    QMenu* menu =
        makeMenu(*this, {"labelActions", tr("More"), tr("Change the class, or save labels")});
    menu->addActions({command({"renameClass", tr("Re&name the class…")}, [this] { rename(); }),
                      command({"recolourClass", tr("Re&colour the class…"),
                               tr("Only on screen: its value in label maps stays")},
                              [this] { recolour(); }),
                      command({"removeClass", tr("&Remove the class"),
                               tr("Erase it from the labels of all pairs")},
                              [this] { labelling_.remove(); })});
    clear_ = command({"clearStrokes", tr("Clear &the strokes"),
                      tr("Take back all that was painted on this pair")},
                     [this] { workspace_.pair().clearStrokes(); });
    saveLabels_ = command({"saveLabels", tr("&Save the labels…"),
                           tr("As an image that is transparent where there is no label")},
                          [this] { saveLabels(); });
    needClassifier_ << command({"saveConfidence", tr("Save the con&fidence…"),
                                tr("As a float image with a band for each class")},
                               [this] { saveConfidence(); });
    menu->addSeparator();
    menu->addActions({clear_, saveLabels_, needClassifier_.constLast()});
    addButtons(*this, {add_, menu->menuAction()});
}

void LabelBar::addOverlay() {
    QSlider* opacity = addSlider(
        "opacity", tr("Opacity"),
        tr("How much the labels and the prediction cover the source (O hides them)"), 100);
    opacity->setValue(qRound(100 * inspection_.opacity()));
    shownOpacity_ = opacity->value();
    connect(opacity, &QSlider::valueChanged, this,
            [this](int percent) { inspection_.setOpacity(percent / 100.0); });
    QLabel* name = styledLabel(tr("Opacity"), "muted");
    insertWidget(actions().constLast(), name);
    command({.name = "toggleOverlay", .text = tr("Hide or show the &overlay"), .key = Qt::Key_O},
            [this, opacity] {
                const int now = opacity->value();
                opacity->setValue(now > 0 ? 0 : shownOpacity_);
                shownOpacity_ = now > 0 ? now : shownOpacity_;
            });

    confidence_ = command({"confidence", tr("Confi&dence"),
                           tr("Show how sure the classifier is of the chosen class, from "
                              "black for 0 to white for 1"),
                           nullptr, Qt::Key_C});
    confidence_->setCheckable(true);
    connect(confidence_, &QAction::toggled, &workspace_.previewer(),
            &Previewer::setShowsConfidence);
    needClassifier_ << confidence_;
}

void LabelBar::showClasses() {
    classes_->clear();
    for (const ClassLook& look : labelling_.classes())
        classes_->addItem(swatchIcon(look.colour), className(look));
}

void LabelBar::refresh() {
    const bool active = labelling_.active();
    const PairModel& pair = workspace_.pair();
    const PairEntry& current = pair.current();
    setVisible(active);
    for (QAction* action : std::as_const(all_))
        action->setEnabled(active &&
                           (!needClassifier_.contains(action) || workspace_.classifiesPairs()));
    add_->setEnabled(labelling_.canAdd());
    clear_->setEnabled(!current.strokes().empty());
    saveLabels_->setEnabled(active && current.has(Role::Target) && !pair.painting());
    classes_->setCurrentIndex(labelling_.currentIndex());
    inspection_.setBrushColour(QColor(labelling_.current().colour));

    // With nothing else to be done, the brush comes to hand.
    const bool blank =
        active && current.has(Role::Source) && !current.has(Role::Target) && !pair.loading();
    if (!std::exchange(blank_, blank) && blank)
        inspection_.setTool(Tool::Brush);
    else if (!active && inspection_.paints())
        inspection_.setTool(Tool::Pan);
}

void LabelBar::rename() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename the class"));
    dialog->setLabelText(tr("A name for %1:").arg(className({labelling_.current().label})));
    dialog->setTextValue(toQt(labelling_.current().name));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, look = labelling_.current()](const QString& name) {
                labelling_.restyle({look.label, look.colour, name.simplified().toStdString()});
            });
    dialog->open();
}

void LabelBar::recolour() {
    auto* dialog = new QColorDialog(QColor(labelling_.current().colour), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this,
            [this, look = labelling_.current()](const QColor& colour) {
                labelling_.restyle({look.label, colour.rgb() & RGB_MASK, look.name});
            });
    dialog->open();
}

void LabelBar::saveLabels() {
    const auto [source, map, weight] = workspace_.pair().current().pair();
    dialogs_.save(tr("Save the labels"), FileDialogs::imageFilter(),
                  stemOf(source) + "-labels." + toQt(faithfulExtension(map, map.depth())),
                  [this, labels = map](const QString& path) {
                      saveImage(workspace_, path, [labels] { return labels; });
                  });
}

void LabelBar::saveConfidence() {
    const Image source = workspace_.pair().current().wholeSource();
    if (source.empty()) {
        workspace_.refuse(tr("This pair has no source."));
        return;
    }
    dialogs_.save(tr("Save the confidence"), FileDialogs::imageFilter(),
                  stemOf(source) + "-confidence.tif",
                  [this, source, filter = *workspace_.shownFilter()](const QString& path) {
                      saveImage(workspace_, path, [=, scale = workspace_.inputScale()] {
                          return classScores(filter, source, std::stop_token(), scale);
                      });
                  });
}

} // namespace evofilter::ui
