// The four panes, all of one size: source and target above, output and error below.
#include "ui/images/image_grid.h"

#include "core/base/names.h"
#include "ui/images/image_bar.h"
#include "ui/images/input_pane.h"
#include "ui/images/label_bar.h"
#include "ui/model/workspace.h"
#include "ui/support/theme.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/colour_bar.h"
#include "ui/widgets/small_button.h"

#include <QDropEvent>
#include <QGridLayout>
#include <QMenu>
#include <QSplitter>
#include <QToolButton>

namespace evofilter::ui {
namespace {

bool isExact(const Run* run) {
    const std::optional<Scores> scores = run != nullptr ? run->scores() : std::nullopt;
    return scores && !scores->confusion && scores->mae == 0;
}

/// Whether the output is a prediction, or is going to be.
bool predicts(const Previewer& previewer) {
    return previewer.classifies() ||
           (previewer.showsLabels() && previewer.layer(Pane::Output).empty());
}

QString titleOf(Pane pane, const Previewer& previewer) {
    switch (pane) {
    case Pane::Source:
        return previewer.channel() ? ImageGrid::tr("Channel: %1").arg(previewer.channel()->name)
                                   : ImageGrid::tr("Source");
    case Pane::Target:
        return previewer.showsLabels() ? ImageGrid::tr("Labels") : ImageGrid::tr("Target");
    case Pane::Output:
        return predicts(previewer) ? ImageGrid::tr("Prediction") : ImageGrid::tr("Output");
    case Pane::Error: break;
    }
    return ImageGrid::tr("Error");
}

/// The other parts of all the splitters that hold a widget.
QList<QPointer<QWidget>> neighboursOf(QWidget* widget) {
    QList<QPointer<QWidget>> others;
    for (; widget != nullptr; widget = widget->parentWidget()) {
        const auto* splitter = qobject_cast<QSplitter*>(widget->parentWidget());
        for (int index = 0; splitter != nullptr && index < splitter->count(); ++index)
            if (splitter->widget(index) != widget && !splitter->widget(index)->isHidden())
                others.append(splitter->widget(index));
    }
    return others;
}

QString predictionPlaceholder(bool hasClassifier) {
    return hasClassifier
               ? ImageGrid::tr("Predicting…\nA large image takes some seconds")
               : ImageGrid::tr("The class of every pixel appears here\nonce you click Train");
}

} // namespace

ImageGrid::ImageGrid(Workspace& workspace)
    : pair_(workspace.pair()),
      previewer_(workspace.previewer()),
      labelling_(workspace.labelling()),
      bar_(new ImageBar(inspection_, pair_, previewer_)),
      labelBar_(new LabelBar(inspection_, workspace)),
      errorKey_(new ColourBar(errorColour)),
      grid_(new QGridLayout) {
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(cardGap / 2);
    column->addWidget(bar_);
    column->addWidget(labelBar_);
    column->addLayout(grid_, 1);
    grid_->setSpacing(cardGap);
    makePanes();
    addDigits();
    addAction(makeAction(*this,
                         {.name = "fillWindow",
                          .text = tr("Fill the &window"),
                          .help = tr("Give the whole window to one pane, or take it back"),
                          .key = Qt::Key_F,
                          .menu = "View"},
                         [this] { toggleFill(paneInUse()); }));

    connect(&pair_, &PairModel::imageChanged, this, &ImageGrid::followPair);
    connect(&pair_, &PairModel::selected, this, &ImageGrid::followPair);
    connect(&zoom(), &ZoomModel::changed, this, &ImageGrid::followZoom);
    connect(&inspection_, &Inspection::changed, this,
            [this] { previewer_.probe(inspection_.pixel()); });
    connect(&previewer_, &Previewer::drawn, this, &ImageGrid::showLayers);
    connect(&previewer_, &Previewer::probed, this, [this](const Readings& readings) {
        readings_ = readings;
        showLayers();
    });
    connect(bar_, &ImageBar::comparisonChanged, this, [this] {
        const bool inView =
            filling_ == Pane::Output || (filling_ == Pane::Target && !bar_->split());
        if (filling_ && !inView && (bar_->split() || bar_->flipped()))
            toggleFill(Pane::Output);
        showLayers();
    });
    connect(&bar_->labelsSwitch(), &QAction::triggered, this, [&workspace](bool on) {
        emit workspace.filterOpened(
            {{"model", std::string(nameOf(on ? ModelKind::Labels : ModelKind::Masks))}});
    });
    connect(&workspace, &Workspace::changed, this, [this, &workspace] {
        bar_->labelsSwitch().setChecked(labelling_.planned());
        const Run* run = workspace.runOnPair();
        const Filter* shown = workspace.shownFilter();
        const bool exact = isExact(run) && shown != nullptr && *shown == run->filter;
        panes_[Pane::Error]->view().setNote(exact ? tr("No difference") : QString());
    });
    showLayers();
}

Role ImageGrid::pasteRole() const {
    if (panes_[Pane::Source]->underMouse())
        return Role::Source;
    return panes_[Pane::Target]->underMouse() ? Role::Target : pair_.nextRole();
}

void ImageGrid::dragEnterEvent(QDragEnterEvent* event) {
    acceptImages(*event);
}

void ImageGrid::dropEvent(QDropEvent* event) {
    if (acceptImages(*event))
        pair_.open(pair_.nextRole(), *event->mimeData());
}

void ImageGrid::makePanes() {
    for (const Role role : roles) {
        auto* input = new InputPane(role, pair_, inspection_);
        connect(input, &InputPane::browseRequested, this, &ImageGrid::browseRequested);
        panes_[role == Role::Source ? Pane::Source : Pane::Target] = input;
    }

    ImagePane* output = panes_[Pane::Output] = new ImagePane(tr("Output"), inspection_);
    output->setObjectName("outputPane");

    confidence_ = smallButton(labelBar_->confidenceSwitch());
    // No taller than the title, so that all the panes keep one size.
    confidence_->setStyleSheet("padding: 0 4px");
    confidence_->setFixedHeight(fontMetrics().height() + 4);
    output->addToHeader(confidence_);

    ImagePane* error = panes_[Pane::Error] = new ImagePane(tr("Error"), inspection_);
    error->setObjectName("errorPane");
    error->addToHeader(errorKey_);
    error->view().setSignedValues(true);
    errorKey_->setAccessibleName(tr("Error scale"));
    errorKey_->setToolTip(tr("Output minus target: blue is too dark, orange too bright.\n"
                             "The scale follows the error, unless you set it with [ ] or Range."));

    for (int index = 0; const Pane pane : allPanes) {
        grid_->addWidget(panes_[pane], index / 2, index % 2);
        grid_->setRowStretch(index / 2, 1);
        grid_->setColumnStretch(index % 2, 1);
        ++index;
        addFillControls(pane);
        ImageView* view = &panes_[pane]->view();
        view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(view, &ImageView::regionDrawn, this, &ImageGrid::addRegion);
        connect(view, &ImageView::strokePainted, labelBar_, &LabelBar::addStroke);
        connect(view, &QWidget::customContextMenuRequested, this,
                [this, pane](QPoint position) { showContextMenu(pane, position); });
    }
}

void ImageGrid::addFillControls(Pane pane) {
    const int number = static_cast<int>(pane) + 1;
    auto* button = fillButtons_[pane] = new QToolButton;
    button->setObjectName(panes_[pane]->objectName() + "Fill");
    button->setIcon(themedIcon("fill", colours::muted));
    button->setFocusPolicy(Qt::TabFocus);
    button->setStyleSheet("QToolButton { border: none; border-radius: 3px; padding: 0; }"
                          "QToolButton:hover, QToolButton:focus { background: palette(mid); }");
    button->setAccessibleName(tr("Fill the window with %1").arg(panes_[pane]->accessibleName()));
    button->setToolTip(
        tr("Fill the window with this pane, or go back (F, %1 or a double click)").arg(number));
    panes_[pane]->addToHeader(button);

    const auto toggle = [this, pane] { toggleFill(pane); };
    connect(button, &QToolButton::clicked, this, toggle);
    connect(&panes_[pane]->view(), &ImageView::doubleClicked, this, toggle);
}

void ImageGrid::addDigits() {
    for (int index = 0; index < 9; ++index) {
        const auto choose = [this, index] {
            if (inspection_.paints()) {
                labelling_.select(index);
                inspection_.setTool(Tool::Brush);
            } else if (index < std::ssize(allPanes)) {
                toggleFill(allPanes[index]);
            }
        };
        // Digits mean other things in other panels.
        addAction({}, QKeySequence(QString::number(index + 1)), this, choose)
            ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    }
}

void ImageGrid::showContextMenu(Pane pane, QPoint position) {
    const ImageView& view = panes_[pane]->view();
    auto* menu = new QMenu(this);
    menu->setObjectName("imageMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QList<Outline>& outlines = inspection_.regions();
    for (qsizetype index = outlines.size() - 1; index >= 0; --index) {
        if (!outlines[index].area.contains(view.pixelAt(position)))
            continue;
        menu->addAction(tr("Remove this region"), this,
                        [this, region = pair_.current().regions()[index]] {
                            pair_.editRegions([region](auto& all) { std::erase(all, region); });
                        });
        menu->addSeparator();
        break;
    }
    menu->addActions(panes_[pane]->actions());
    menu->addSeparator();
    menu->addActions(bar_->contextActions());
    menu->popup(view.mapToGlobal(position));
}

void ImageGrid::followPair() {
    QList<Outline> outlines;
    for (const PixelRegion& region : pair_.current().regions())
        outlines.append({toQRect(region.area - pair_.current().origin()), region.leftOut});
    inspection_.setRegions(outlines);
    const auto sizeOf = [this](Role role) {
        return toQRect({{}, pair_.image(role).size()}).size();
    };
    zoom().setImageSize(sizeOf(Role::Source).expandedTo(sizeOf(Role::Target)));
}

void ImageGrid::followZoom() {
    const QRectF area = zoom().visible();
    const QSize image = zoom().imageSize();
    previewer_.setPatch(patchFor({area.x(), area.y(), area.width(), area.height()}, zoom().scale())
                            .within({image.width(), image.height()}));
}

void ImageGrid::showLayers() {
    const auto side = [this](Pane pane) {
        const Layer& own = previewer_.layer(pane);
        const Layer& source = previewer_.layer(Pane::Source);
        ImageView::Side made{own, titleOf(pane, previewer_), readings_.values[pane]};
        if (!own.overlay)
            return made;
        made.faint = pane == Pane::Error;
        made.overlays = {{own, made.faint}};
        if (!source.empty())
            made.layer = source;
        // Corrections are painted on the prediction, so a few strokes stay in view there.
        if (const Layer& labels = previewer_.layer(Pane::Target);
            pane == Pane::Output && labels.sparse)
            made.overlays.append({labels});
        return made;
    };
    if (!previewer_.awaitsLabels())
        inspection_.setWetStrokes({});
    const bool comparable = !previewer_.layer(Pane::Output).empty();
    const bool flipped = comparable && bar_->flipped();
    const ImageView::Side asOutput = side(flipped ? Pane::Target : Pane::Output);
    const ImageView::Side asTarget = side(flipped ? Pane::Output : Pane::Target);
    panes_[Pane::Source]->view().setSides(side(Pane::Source));
    panes_[Pane::Target]->view().setSides(asTarget);
    panes_[Pane::Output]->view().setSides(
        asOutput, comparable && bar_->split() ? std::optional(asTarget) : std::nullopt);
    panes_[Pane::Error]->view().setSides(side(Pane::Error));
    showTitles(flipped);
}

void ImageGrid::showTitles(bool flipped) {
    for (const Pane pane : allPanes)
        panes_[pane]->setTitle(titleOf(pane, previewer_));
    if (flipped) {
        panes_[Pane::Output]->setTitle(tr("%1 (flipped)").arg(titleOf(Pane::Target, previewer_)));
        panes_[Pane::Target]->setTitle(tr("%1 (flipped)").arg(titleOf(Pane::Output, previewer_)));
    }
    const bool labels = predicts(previewer_);
    confidence_->setVisible(previewer_.classifies());
    QString output = labels ? QString() : tr("the source through the filter");
    if (const std::optional<ClassLook> look = previewer_.confidence())
        output = className(*look);
    panes_[Pane::Output]->setCaption(flipped ? QString() : output);
    panes_[Pane::Output]->view().setPlaceholder(
        labels ? predictionPlaceholder(previewer_.classifies())
               : tr("The filtered source appears here\nas the filter evolves"));
    panes_[Pane::Error]->view().setPlaceholder(
        labels ? tr("Where it disagrees with the labels\nappears here")
               : tr("What still differs from the target\nappears here"));
    errorKey_->setLimit(previewer_.errorLimit());
    if (labels)
        panes_[Pane::Error]->setCaption(tr("blue is right, red is wrong"));
    else
        panes_[Pane::Error]->setCaption(previewer_.chosenErrorLimit() ? tr("fixed scale")
                                                                      : tr("output − target"));
}

void ImageGrid::addRegion(const Outline& region) {
    pair_.editRegions(
        [added = PixelRegion{toRect(region.area) + pair_.current().origin(), region.leftOut}](
            auto& regions) { regions.push_back(added); });
}

void ImageGrid::toggleFill(Pane pane) {
    filling_ = filling_ == pane ? std::nullopt : std::optional(pane);
    if (filling_ && hidden_.isEmpty())
        hidden_ = neighboursOf(this);
    for (QWidget* widget : std::as_const(hidden_))
        if (widget != nullptr)
            widget->setVisible(!filling_);
    if (!filling_)
        hidden_.clear();

    const int place = static_cast<int>(pane);
    for (const int line : {0, 1}) {
        grid_->setRowStretch(line, !filling_ || line == place / 2 ? 1 : 0);
        grid_->setColumnStretch(line, !filling_ || line == place % 2 ? 1 : 0);
    }
    panes_[pane]->show();
    panes_[pane]->view().setFocus();
    for (const Pane each : allPanes) {
        panes_[each]->setVisible(!filling_ || each == pane);
        fillButtons_[each]->setIcon(filling_ ? themedIcon("unfill", colours::accent)
                                             : themedIcon("fill", colours::muted));
    }
}

Pane ImageGrid::paneInUse() const {
    if (filling_)
        return *filling_;
    for (const Pane pane : allPanes)
        if (panes_[pane]->underMouse())
            return pane;
    for (const Pane pane : allPanes)
        if (panes_[pane]->view().hasFocus())
            return pane;
    return previewer_.layer(Pane::Output).empty() ? Pane::Source : Pane::Output;
}

} // namespace evofilter::ui
