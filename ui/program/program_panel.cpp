// The shown filter's program: its formula, which can be edited, and its tree.
#include "ui/program/program_panel.h"

#include "core/channels/recipe.h"
#include "core/filter/bare_mask.h"
#include "core/image/colour.h"
#include "core/program/formula.h"
#include "ui/inspector/filter_editor.h"
#include "ui/model/workspace.h"
#include "ui/program/formula_field.h"
#include "ui/program/node_look.h"
#include "ui/program/tree_view.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/elided_label.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QSplitter>

namespace evofilter::ui {
namespace {

/// Whether its masks can be a program's `linear`.
bool canCarryProgram(const Filter* filter) {
    return filter != nullptr && filter->classes.empty() && !filter->linearLight &&
           filter->colour != ColourModel::Luma;
}

Filter withProgram(Filter filter, const Program& program) {
    requireChannels(program, filter.channels ? filter.bands : 0);
    filter.program = program;
    filter.divisor = 0;
    filter.rounding = {};
    return filter;
}

/// The identity with one output for three inputs, as a program for a grey target needs.
Filter toGrey(Filter identity) {
    identity.colour = ColourModel::Mixing;
    identity.masks.clear();
    for (const double weight : lumaWeights)
        identity.masks.push_back({.weights = {weight}});
    return identity;
}

QStringList namesOfChannels(const Filter& filter) {
    QStringList names;
    if (filter.channels)
        for (const std::string& name : channelNames(*filter.channels))
            names << toQt(name);
    return names;
}

/// Such as "c2: smooth 0.7", for each channel that the program reads.
QString legendOf(const Program& program, const QStringList& channels) {
    const Reaches reaches = reachesOf(program);
    QStringList parts;
    for (int index = 0; index < inputCount; ++index)
        if (const Input& input = inputTable[index];
            input.statistic == Statistic::Channel && reaches[index] >= 0)
            parts << QString(toQt(input.name) + ": " + channels.value(input.channel))
                         .replace(' ', QChar::Nbsp);
    return parts.join(",  ");
}

QString describe(const Filter& filter) {
    const MaskSize window = footprint(filter);
    return ProgramPanel::tr("%1  ·  depth %2  ·  reads %3 × %4")
        .arg(formatNodes(filter.program.size()))
        .arg(depthOf(filter.program))
        .arg(window.width)
        .arg(window.height);
}

} // namespace

ProgramPanel::ProgramPanel(Workspace& workspace, FilterEditor& editor)
    : Inspector(tr("Program"), ModelKind::Programs, workspace, editor),
      editor_(editor),
      formula_(new FormulaField),
      tree_(new TreeView),
      legend_(styledLabel({}, "muted")),
      summary_(new ElidedLabel) {
    setObjectName("programPanel");
    makeActions();
    addToHeader(makeButtons({copy_}));
    legend_->setObjectName("channelLegend");
    legend_->setWordWrap(true);
    legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    legend_->hide();
    summary_->setObjectName("programSummary");

    // The message lies over the tree, so that nothing moves while the user types.
    QLabel* problem = styledLabel({}, "problem");
    problem->setObjectName("formulaProblem");
    problem->setWordWrap(true);
    problem->hide();
    auto* overlay = new QVBoxLayout(tree_);
    overlay->setContentsMargins({});
    overlay->setSizeConstraint(QLayout::SetNoConstraint);
    overlay->addWidget(problem);
    overlay->addStretch();

    auto* parts = new QSplitter(Qt::Vertical);
    parts->setChildrenCollapsible(false);
    parts->addWidget(formula_);
    parts->addWidget(tree_);
    parts->setStretchFactor(1, 1);
    parts->setSizes({fontMetrics().lineSpacing() * 8, 1});
    body().addWidget(parts, 1);
    body().addWidget(legend_);
    body().addWidget(summary_);

    connect(formula_, &FormulaField::problemChanged, problem, [problem](const QString& text) {
        problem->setText(text);
        problem->setVisible(!text.isEmpty());
    });
    connect(formula_, &FormulaField::typed, this,
            [this](const Program& program, bool amends) { edit(program, amends, [] {}); });
    connect(&workspace, &Workspace::changed, this, &ProgramPanel::updateAvailability);
    updateAvailability();
}

void ProgramPanel::makeActions() {
    type_ = makeAction(*this,
                       {"typeFormula", tr("Type a &formula"),
                        tr("Write a program. A mask that is shown becomes its `linear`."), nullptr,
                        tr("Ctrl+Shift+F"), "Edit"},
                       [this] { startTyping(); });
    copy_ = makeAction(
        *this,
        {"copyFormula", tr("Copy f&ormula"), tr("Copy the formula"), "mask-copy", {}, "Edit"},
        [this] {
            QGuiApplication::clipboard()->setText(toQt(formatFormula(inspected()->program)));
            emit workspace().noticed(tr("Copied the formula."));
        });
}

void ProgramPanel::showFilter() {
    const Filter* filter = inspected();
    const Program program = filter != nullptr ? filter->program : Program();
    formula_->setProgram(program);
    const QStringList channels = filter != nullptr ? namesOfChannels(*filter) : QStringList();
    formula_->setChannelNames(channels);
    tree_->setProgram(program, channels);
    legend_->setText(legendOf(program, channels));
    legend_->setVisible(!legend_->text().isEmpty());
    summary_->setText(filter != nullptr ? describe(*filter) : QString());
}

void ProgramPanel::updateAvailability() {
    const bool idle = workspace().training().phase() == Phase::Idle;
    copy_->setEnabled(inspected() != nullptr);
    type_->setEnabled(idle);
    if (formula_->isReadOnly() == idle)
        formula_->setReadOnly(!idle);
}

void ProgramPanel::startTyping() {
    const auto focus = [this] {
        formula_->setFocus();
        formula_->selectAll();
    };
    if (inspected() != nullptr)
        focus();
    else
        edit(parseFormula(canCarryProgram(workspace().shownFilter()) ? "linear" : "p"), false,
             focus);
}

void ProgramPanel::edit(const Program& program, bool amends, const std::function<void()>& then) {
    const auto buildOn = [this, program, amends, then](const Filter& filter) {
        editor_.attempt(tr("The program stays as it was."), [&] {
            if (editor_.record(withProgram(filter, program), amends))
                then();
        });
    };
    if (const Filter* shown = workspace().shownFilter(); canCarryProgram(shown)) {
        buildOn(*shown);
    } else if (editor_.pairsAreReady()) {
        const ImagePair pair = workspace().pair().pairs().front();
        editor_.withIdentity([buildOn, greys = pair.source.channels() >
                                               pair.target.channels()](const Filter& identity) {
            buildOn(greys ? toGrey(identity) : identity);
        });
    } else {
        buildOn({.masks = {{.weights = {1}}}, .source = anyRange, .target = anyRange});
    }
}

} // namespace evofilter::ui
