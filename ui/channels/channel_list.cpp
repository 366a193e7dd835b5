// The channels of the next run and of the shown filter, of which one can take the source's place.
#include "ui/channels/channel_list.h"

#include "core/cpu/cpu_engine.h"
#include "core/image/metadata.h"
#include "core/learn/channel_choice.h"
#include "ui/model/workspace.h"
#include "ui/support/shared_pixels.h"
#include "ui/support/text.h"
#include "ui/widgets/card.h"

#include <QBoxLayout>
#include <QHideEvent>
#include <QLabel>
#include <QListWidget>

namespace evofilter::ui {
namespace {

constexpr int mostRowsShown = 7;

std::vector<Image> sourcesOf(const PairModel& pair) {
    std::vector<Image> sources;
    for (const PairEntry& entry : pair.entries())
        if (entry.has(Role::Source))
            sources.push_back(entry.pair().source);
    return sources;
}

} // namespace

ChannelList::ChannelList(Workspace& workspace)
    : workspace_(workspace), list_(new QListWidget), note_(styledLabel({}, "muted")) {
    list_->setObjectName("channelList");
    list_->setProperty("rows", true);
    list_->setAccessibleName(tr("Channels"));
    list_->setToolTip(tr("Select a channel to see it in place of the source"));
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    note_->setObjectName("channelNote");
    note_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(note_);
    column->addWidget(list_);

    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        chosen_ = row > 0 ? channels_[row - 1].name : QString();
        showChosen();
    });
    connect(&workspace, &Workspace::changed, this, &ChannelList::refresh);
    connect(&workspace, &Workspace::plannedSettingsChanged, this, &ChannelList::refresh);
    connect(&plans_, &JobQueue::failed, note_, &QLabel::setText);
    plan();
}

void ChannelList::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ChannelList::hideEvent(QHideEvent* /*event*/) {
    // Its fold was closed. A pane that fills the window hides it too, and keeps its channel.
    if (parentWidget()->isHidden())
        list_->setCurrentRow(0);
}

void ChannelList::refresh() {
    if (!isVisible() && !workspace_.previewer().channel())
        return;
    const Filter* shown = workspace_.runOnPair() != nullptr || workspace_.classifiesPairs()
                              ? workspace_.shownFilter()
                              : nullptr;
    const Filter trained = shown != nullptr && shown->channels
                               ? Filter{.source = shown->source,
                                        .channels = shown->channels,
                                        .trainedOn = shown->trainedOn}
                               : Filter();
    const bool sameFilter = std::exchange(trained_, trained) == trained;
    const Settings& form = workspace_.plannedSettings();
    const std::vector<Image> sources = sourcesOf(workspace_.pair());
    if (form.model != settings_.model || form.channels != settings_.channels ||
        !std::ranges::equal(sources, sources_, sharePixels)) {
        settings_ = form;
        sources_ = sources;
        plan();
    } else if (!sameFilter) {
        fill();
    }
}

void ChannelList::plan() {
    plans_.cancel();
    planned_ = {};
    fill();
    note_->setText(sources_.empty() ? tr("Load a source to see its channels.")
                                    : tr("Finding the channels…"));
    if (sources_.empty())
        return;
    plans_.add(
        [sources = sources_, settings = settings_](const std::stop_token& stop) {
            std::vector<std::string> notes;
            const ValueRange range = rangeOf(sources.front());
            return Filter{.source = range,
                          .channels = chooseChannels(sources, range, settings, *makeCpuEngine(),
                                                     notes, stop)};
        },
        [this](const Filter& frame) {
            planned_ = frame;
            note_->setText(
                frame.channels
                    ? tr("Select one of the %1 to see it.").arg(frame.channels->channels.size())
                    : tr("The next run reads the source itself."));
            fill();
        });
}

void ChannelList::fill() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    list_->addItem(tr("the source"));
    list_->setCurrentRow(0);
    channels_.clear();
    const auto add = [&](const Filter& frame, const QString& pattern) {
        for (int number = 0; const std::string& name : channelNames(*frame.channels)) {
            list_->addItem(channels_.emplace_back(frame, number++, pattern.arg(toQt(name))).name);
            if (channels_.back().name == chosen_)
                list_->setCurrentRow(list_->count() - 1);
        }
    };
    if (planned_.channels && planned_.channels->layout)
        add({.source = planned_.source,
             .channels = SharedRecipe(segmentationsOf(*planned_.channels))},
            QStringLiteral("%1"));
    if (planned_.channels)
        add(planned_, QStringLiteral("%1"));
    if (trained_.channels && trained_.channels != planned_.channels)
        add(trained_, tr("the filter's %1"));
    list_->setVisible(!channels_.empty());
    list_->ensurePolished();
    list_->setFixedHeight(std::min(list_->count(), mostRowsShown) * list_->sizeHintForRow(0));
    showChosen();
}

void ChannelList::showChosen() {
    const int row = list_->currentRow();
    workspace_.previewer().setChannel(row > 0 ? std::optional(channels_[row - 1]) : std::nullopt);
}

} // namespace evofilter::ui
