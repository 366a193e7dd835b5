// The classes, how well the shown classifier finds each, and which it mixes up.
#include "ui/labels/class_panel.h"

#include "ui/labels/confusion_view.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/swatch.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace evofilter::ui {
namespace {

constexpr int mostRowsShown = 6;
constexpr int figures = 3;

} // namespace

ClassPanel::ClassPanel(Workspace& workspace, FilterEditor& editor)
    : Inspector(tr("Classes"), ModelKind::Labels, workspace, editor),
      list_(new QTreeWidget),
      matrix_(new ConfusionView) {
    setObjectName("classPanel");
    addToHeader(makeButtons({}));
    list_->setObjectName("classList");
    list_->setProperty("rows", true);
    list_->setAccessibleName(accessibleName());
    list_->setToolTip(tr("Click a class to paint it, or to see the confidence in it"));
    list_->setHeaderLabels({{}, tr("Pixels"), tr("F1"), tr("IoU")});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setFocusPolicy(Qt::TabFocus);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->header()->setStretchLastSection(false);
    list_->header()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* legend = new ElidedLabel;
    legend->setText(tr("% of each label (row) taken for a class (column)"));
    body().addWidget(list_);
    body().addWidget(legend);
    body().addWidget(matrix_, 1);

    Labelling* labelling = &workspace.labelling();
    connect(list_, &QTreeWidget::currentItemChanged, this,
            [this, labelling](QTreeWidgetItem* item) {
                labelling->select(list_->indexOfTopLevelItem(item));
            });
    connect(labelling, &Labelling::looksChanged, this, &ClassPanel::showClasses);
    connect(labelling, &Labelling::changed, this, [this, labelling] {
        const QSignalBlocker quiet(list_);
        list_->setCurrentItem(list_->topLevelItem(labelling->currentIndex()));
    });
    connect(&workspace, &Workspace::scoresChanged, this, &ClassPanel::showScores);
}

void ClassPanel::showFilter() {
    showScores();
}

void ClassPanel::showClasses() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    for (const ClassLook& look : workspace().labelling().classes()) {
        auto* item = new QTreeWidgetItem(list_, {className(look)});
        item->setIcon(0, swatchIcon(look.colour));
        item->setToolTip(0, tr("Its value in label maps is %1").arg(toQt(formatLabel(look.label))));
        for (int column = 1; column <= figures; ++column)
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    list_->ensurePolished();
    list_->setFixedHeight(list_->header()->sizeHint().height() + 2 +
                          std::min(mostRowsShown, list_->topLevelItemCount()) *
                              list_->sizeHintForRow(0));
    showScores();
}

void ClassPanel::showScores() {
    const Labelling& labelling = workspace().labelling();
    const std::vector<Label> known =
        inspected() != nullptr ? inspected()->classes : std::vector<Label>();
    Confusion confusion =
        workspace().shownScores().value_or(Scores()).confusion.value_or(Confusion());
    if (confusion.classes() != std::ssize(known))
        confusion = {};
    matrix_->setConfusion(confusion, labelling.looksOf(known));

    for (int row = 0; row < list_->topLevelItemCount() && row < std::ssize(labelling.classes());
         ++row) {
        const auto number = static_cast<int>(
            std::ranges::find(known, labelling.classes()[row].label) - known.begin());
        QStringList texts(figures, QStringLiteral("–"));
        if (number < confusion.classes() && confusion.labelled(number) > 0)
            texts = {formatCount(confusion.labelled(number)), formatShare(confusion.f1(number)),
                     formatShare(confusion.iou(number))};
        for (int column = 0; column < figures; ++column)
            list_->topLevelItem(row)->setText(column + 1, texts[column]);
    }
}

} // namespace evofilter::ui
