// The shown filter, a mask at a time: its weights, its frequency response and what it resembles.
#include "ui/mask/mask_panel.h"

#include "core/analysis/taps.h"
#include "core/image/display.h"
#include "core/import/mask_edits.h"
#include "ui/mask/heat_map.h"
#include "ui/mask/number_field.h"
#include "ui/mask/response_view.h"
#include "ui/mask/weight_bars.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/colour_bar.h"
#include "ui/widgets/elided_label.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QStackedLayout>
#include <QStyledItemDelegate>
#include <QTabBar>

namespace evofilter::ui {

MaskPanel::MaskPanel(Workspace& workspace, FilterEditor& editor)
    : Inspector(tr("Mask"), ModelKind::Masks, workspace, editor),
      editor_(workspace, editor),
      picker_(new QComboBox),
      key_(new ColourBar(divergingColour)),
      heatMap_(new HeatMap),
      response_(new ResponseView),
      bars_(new WeightBars),
      facts_(new QWidget),
      summary_(new ElidedLabel),
      bias_(new NumberField),
      known_(styledLabel({}, "muted")),
      traits_(new ElidedLabel) {
    setObjectName("maskPanel");
    picker_->setObjectName("maskPicker");
    picker_->setAccessibleName(tr("Shown mask"));
    picker_->setToolTip(tr("Which of the filter's masks to show. All share one colour scale."));
    picker_->setItemDelegate(new QStyledItemDelegate(picker_));
    picker_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    picker_->setMaximumWidth(150);
    picker_->hide();
    addToHeader(picker_);
    addToHeader(key_);
    makeActions();
    addViews();
    addFacts();

    connect(picker_, &QComboBox::activated, this, &MaskPanel::showPicked);
    connect(&analyser_, &MaskAnalyser::analysed, this, &MaskPanel::showAnalysis);
    connect(heatMap_, &HeatMap::weightTyped, this,
            [this](QPoint cell, const QString& text) { editor_.setWeight(picked(), cell, text); });
    connect(bars_, &WeightBars::picked, this, [this](int mask) {
        picker_->setCurrentIndex(mask);
        showPicked();
    });
    connect(bars_, &WeightBars::weightTyped, this,
            [this](int mask, const QString& text) { editor_.setWeight(mask, {}, text); });
    connect(bias_, &NumberField::typed, this,
            [this](const QString& text) { editor_.setBias(picked(), text); });
}

MaskPanel::~MaskPanel() {
    // A field that loses the focus as it goes would hand in what it holds.
    heatMap_->disconnect(this);
    bars_->disconnect(this);
    bias_->disconnect(this);
}

void MaskPanel::addViews() {
    tabs_ = new QTabBar;
    tabs_->setObjectName("maskViews");
    tabs_->setAccessibleName(tr("View of the mask"));
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setTabToolTip(tabs_->addTab(tr("Weights")), tr("The mask as a heat map"));
    tabs_->setTabToolTip(tabs_->addTab(tr("Frequencies")),
                         tr("How much of coarse and of fine detail the mask lets through"));
    auto* row = new QHBoxLayout;
    body().addLayout(row);
    row->setSpacing(2);
    row->addWidget(tabs_);
    row->addStretch();
    row->addWidget(makeButtons({copy_, paste_}));

    views_ = new QStackedLayout;
    body().addLayout(views_, 1);
    views_->addWidget(heatMap_);
    views_->addWidget(response_);
    views_->addWidget(bars_);
    connect(tabs_, &QTabBar::currentChanged, this, &MaskPanel::showView);
}

void MaskPanel::makeActions() {
    copy_ = makeAction(*this,
                       {"copyMask",
                        tr("&Copy mask"),
                        tr("Copy the mask as comma-separated values (Ctrl+C in this panel)"),
                        "mask-copy",
                        {},
                        "Edit"},
                       [this] { editor_.copy(picked()); });
    paste_ =
        makeAction(*this,
                   {"pasteMask",
                    tr("Paste &mask"),
                    tr("Paste a matrix from a spreadsheet, code or text (Ctrl+V in this panel)"),
                    "mask-paste",
                    {},
                    "Edit"},
                   [this] { editor_.paste(picked()); });
    copy_->setEnabled(false);
}

void MaskPanel::addFacts() {
    summary_->setObjectName("maskSummary");
    known_->setObjectName("knownFilter");
    known_->setWordWrap(true);
    known_->setToolTip(tr("The nearest well-known filter, and how far the weights are from it"));
    traits_->setObjectName("maskTraits");
    bias_->setObjectName("biasField");
    bias_->setAccessibleName(tr("Bias"));
    bias_->setToolTip(tr("Added to every output sample. Type a number to change it."));
    bias_->setFixedWidth(64);

    auto* numbers = new QHBoxLayout;
    numbers->setSpacing(6);
    numbers->addWidget(summary_, 1);
    numbers->addWidget(styledLabel(tr("bias"), "muted"));
    numbers->addWidget(bias_);
    auto* lines = new QVBoxLayout(facts_);
    lines->setContentsMargins({});
    lines->setSpacing(1);
    lines->addWidget(known_);
    lines->addWidget(traits_);
    lines->addLayout(numbers);
    body().addWidget(facts_);
    facts_->hide();
}

bool MaskPanel::event(QEvent* event) {
    // Elsewhere in the window, these keys are for images.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::Paste))) {
        if (event->type() == QEvent::KeyPress)
            (key->matches(QKeySequence::Copy) ? copy_ : paste_)->trigger();
        event->accept();
        return true;
    }
    return Inspector::event(event);
}

int MaskPanel::picked() const {
    return std::max(0, picker_->currentIndex());
}

bool MaskPanel::showsBars() const {
    return filter_.channels && filter_.masks.front().size.taps() == 1;
}

void MaskPanel::showView() {
    views_->setCurrentIndex(showsBars() ? views_->indexOf(bars_) : tabs_->currentIndex());
    for (QWidget* widget : std::initializer_list<QWidget*>{tabs_, known_, traits_})
        widget->setVisible(!showsBars());
    picker_->setVisible(picker_->count() > 1 && !showsBars());
}

void MaskPanel::showFilter() {
    const Filter* shown = inspected();
    const Filter before = std::exchange(filter_, shown != nullptr ? *shown : Filter());
    if (filter_ == before)
        return;
    if (filter_.colour != before.colour || filter_.masks.size() != before.masks.size() ||
        filter_.channels != before.channels) {
        names_.clear();
        for (std::size_t mask = 0; mask < filter_.masks.size(); ++mask)
            names_ << toQt(maskName(filter_, mask));
        if (filter_.channels && outputChannels(filter_, 1) == 1)
            names_.replaceInStrings(" to grey", "");
        picker_->clear();
        picker_->addItems(names_);
        picker_->view()->setMinimumWidth(picker_->view()->sizeHintForColumn(0) + 24);
    }
    showView();
    QStringList traits;
    if (filter_.colour == ColourModel::Luma)
        traits << tr("on luma");
    if (filter_.linearLight && picker_->count() == 1)
        traits << tr("linear light");
    setCaption(traits.join(", "));
    facts_->setVisible(shown != nullptr);
    copy_->setEnabled(shown != nullptr);
    showPicked();
}

void MaskPanel::showPicked() {
    const bool any = !filter_.masks.empty();
    const bool whole = filter_.divisor > 0;
    double limit = 0;
    for (std::size_t each = 0; each < filter_.masks.size(); ++each)
        for (const double weight : writtenMask(filter_, each).weights)
            limit = std::max(limit, std::abs(weight));
    const Mask mask = any ? writtenMask(filter_, picked()) : Mask();
    heatMap_->setMask(mask, limit, whole);
    if (showsBars())
        bars_->setWeights(filter_, names_, limit);
    key_->setLimit(limit);
    analyser_.analyse(any ? filter_.masks[picked()] : Mask());
    if (!any)
        showAnalysis({});

    QStringList parts{tr("%1 × %2").arg(mask.size.width).arg(mask.size.height),
                      tr("sum %1").arg(formatWeight(sumOf(mask), whole ? 0 : 3))};
    if (showsBars())
        parts = {tr("a weight for each of %1 channels").arg(filter_.bands)};
    if (whole)
        parts << tr("all over %1").arg(filter_.divisor);
    summary_->setText(parts.join("  ·  "));
    const int biasDecimals = filter_.target.clips() ? 2 : 4;
    bias_->showNumber(
        formatWeight(any ? shownBias(filter_, picked()) : 0, whole ? 0 : biasDecimals));
}

void MaskPanel::showAnalysis(const MaskAnalysis& analysis) {
    const std::optional<KnownFilter>& known = analysis.known;
    QString name = known ? toQt(known->name) : tr("Close to no well-known filter");
    if (known && known->distance >= 0.0005)
        name += tr(" (%1% off)").arg(100 * known->distance, 0, 'f', 1);
    known_->setText(name);
    setStyleFlag(*known_, "muted", !known);
    traits_->setText(toQt(analysis.symmetry + "  ·  " + analysis.separability));
    response_->setResponse(analysis.response);
}

} // namespace evofilter::ui
