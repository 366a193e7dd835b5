// The row that moves through a run: replay, single step, the generation slider and the pace.
#include "ui/evolution/timeline.h"

#include "ui/model/workspace.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/card.h"
#include "ui/widgets/small_button.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QStyledItemDelegate>

namespace evofilter::ui {
namespace {

constexpr int usualFramesASecond = 25;

} // namespace

Timeline::Timeline(Workspace& workspace)
    : workspace_(workspace),
      replay_(makeAction(*this, {"replay", tr("&Replay"),
                                 tr("Play the run back from its first generation"), nullptr,
                                 tr("Ctrl+R"), "Train"})),
      step_(makeAction(*this,
                       {"step", tr("St&ep"), tr("Train for one generation, and pause"), nullptr,
                        tr("Ctrl+."), "Train"},
                       [this] { step(); })),
      keep_(makeAction(*this,
                       {"keepSnapshot",
                        tr("&Keep this generation's filter"),
                        tr("List the filter of this generation as a run, to export it or train on"),
                        nullptr,
                        {},
                        "Train"},
                       [&workspace] { workspace.keepSnapshot(); })),
      slider_(new QSlider(Qt::Horizontal)),
      position_(styledLabel({}, "muted")),
      pace_(new QComboBox) {
    replay_->setCheckable(true);
    keep_->setIconText(tr("Keep"));
    slider_->setObjectName("generationSlider");
    slider_->setAccessibleName(tr("Generation"));
    slider_->setToolTip(tr("Show the filter and the output of an earlier generation"));
    position_->setObjectName("sliderPosition");
    position_->setAlignment(Qt::AlignCenter);
    position_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("8,888 of 8,888")));
    makePaces();

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(smallButton(replay_));
    row->addWidget(slider_, 1);
    row->addWidget(position_);
    row->addWidget(smallButton(keep_));
    row->addWidget(smallButton(step_));
    row->addWidget(pace_);

    connect(slider_, &QSlider::valueChanged, &workspace, &Workspace::showSnapshot);
    connect(slider_, &QSlider::actionTriggered, this, [this] { replay_->setChecked(false); });
    connect(&workspace.runs(), &RunList::selectionChanged, this,
            [this] { replay_->setChecked(false); });
    connect(replay_, &QAction::toggled, this, &Timeline::setReplaying);
    connect(&frames_, &QTimer::timeout, this, &Timeline::advanceReplay);
    connect(&workspace, &Workspace::changed, this, &Timeline::refresh);
    refresh();
}

void Timeline::makePaces() {
    pace_->setObjectName("pace");
    pace_->setProperty("compact", true);
    pace_->setAccessibleName(tr("Pace"));
    pace_->setToolTip(tr("Generations a second, in training and in a replay. Auto slows only the "
                         "first generations of a random start. Full speed overrides it."));
    pace_->setItemDelegate(new QStyledItemDelegate(pace_));
    pace_->addItem(tr("Auto pace"), 0);
    for (const int limit : {1, 5, 20, 100})
        pace_->addItem(tr("%1 a second").arg(limit), limit);
    const auto apply = [this] {
        const int limit = pace_->currentData().toInt();
        frames_.setInterval(1000 / (limit > 0 ? limit : usualFramesASecond));
        workspace_.training().setPaceLimit(limit);
    };
    connect(pace_, &QComboBox::currentIndexChanged, this, apply);
    apply();
}

void Timeline::refresh() {
    const RunController& training = workspace_.training();
    const Run* run = training.run();
    const Snapshot* shown = workspace_.shownSnapshot();
    int last = 0;
    int value = 0;
    if (run != nullptr) {
        const auto indexOf = [run](int generation) {
            const auto generationOf = [](const auto& snapshot) { return snapshot->generation; };
            return static_cast<int>(
                std::ranges::lower_bound(run->snapshots, generation, {}, generationOf) -
                run->snapshots.begin());
        };
        last = static_cast<int>(run->snapshots.size());
        value = shown != nullptr ? indexOf(shown->generation) : last;
    }
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(last);
    slider_->setValue(value);
    slider_->setEnabled(last > 0);
    replay_->setEnabled(last > 0);
    keep_->setEnabled(shown != nullptr);
    step_->setEnabled(training.steerable() || workspace_.canTrain());

    const QString newest = last > 0 ? formatCount(run->progress.generation) : QString();
    position_->setText(shown != nullptr ? tr("%1 of %2").arg(formatCount(shown->generation), newest)
                                        : newest);
}

void Timeline::step() {
    RunController& training = workspace_.training();
    if (training.phase() == Phase::Idle) {
        emit firstStepRequested();
        return;
    }
    replay_->setChecked(false);
    slider_->setValue(slider_->maximum());
    training.step();
}

void Timeline::setReplaying(bool on) {
    if (!on) {
        frames_.stop();
        return;
    }
    if (slider_->value() == slider_->maximum())
        slider_->setValue(0);
    frames_.start();
}

void Timeline::advanceReplay() {
    // Each frame waits for the last, or a large image would never be drawn.
    if (!workspace_.previewer().busy())
        slider_->setValue(slider_->value() + 1);
    if (slider_->value() == slider_->maximum())
        replay_->setChecked(false);
}

} // namespace evofilter::ui
