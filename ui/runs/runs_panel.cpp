// The list of runs, and what can be done with the selected one.
#include "ui/runs/runs_panel.h"

#include "ui/model/workspace.h"
#include "ui/runs/command_line.h"
#include "ui/runs/run_row.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/small_button.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QShortcut>

namespace evofilter::ui {
namespace {

int idOf(const QListWidgetItem& item) {
    return item.data(RunRow::idRole).toInt();
}

} // namespace

RunsPanel::RunsPanel(Workspace& workspace)
    : Card(tr("Runs")),
      workspace_(workspace),
      list_(new QListWidget),
      row_(new RunRow(workspace.runs(), this)),
      hint_(styledLabel(tr("Each run stays here, to be compared with the next."), "muted")) {
    setObjectName("runsPanel");
    list_->setObjectName("runList");
    list_->setAccessibleName(accessibleName());
    list_->setToolTip(tr("Select a run to see its filter. Its box, or Space, overlays its curve."));
    list_->setItemDelegate(row_);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setEditTriggers(QAbstractItemView::DoubleClicked);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    hint_->setWordWrap(true);
    hint_->setAlignment(Qt::AlignTop);
    setMinimumHeight(90);
    body().addWidget(list_, 1);
    body().addWidget(hint_, 1);
    makeActions();

    RunList* runs = &workspace.runs();
    // A click on a row's box is about its curve, and leaves the selected run as it is.
    list_->viewport()->installEventFilter(row_);
    connect(row_, &RunRow::boxClicked, this, [this, runs](QPoint place) {
        if (const QListWidgetItem* item = list_->itemAt(place))
            runs->setOverlaid(idOf(*item), item->checkState() != Qt::Checked);
    });
    connect(list_, &QListWidget::currentItemChanged, this, [runs](const QListWidgetItem* item) {
        if (item != nullptr)
            runs->select(idOf(*item));
    });
    connect(list_, &QListWidget::itemChanged, this, [runs](const QListWidgetItem* item) {
        const bool overlaid = item->checkState() == Qt::Checked;
        runs->rename(idOf(*item), item->text());
        runs->setOverlaid(idOf(*item), overlaid);
    });
    connect(&workspace.previewer(), &Previewer::scored, this,
            [this, runs](const std::optional<Scores>& scores) {
                if (const Run* run = runs->selected(); scores && run != nullptr && run->opened)
                    row_->setMeasured(run->id, *scores);
                list_->viewport()->update();
            });
    connect(runs, &RunList::changed, this, &RunsPanel::refresh);
    connect(&workspace, &Workspace::changed, this, &RunsPanel::updateAvailability);
    refresh();
}

void RunsPanel::makeActions() {
    QMenu* menu =
        makeMenu(*this, {"runActions", tr("Run"), tr("What to do with the selected run")});
    const auto add = [&](ActionLabel label, const std::function<void()>& run) {
        label.menu = "Train";
        menu->addAction(makeAction(*this, label, run));
        return menu->actions().constLast();
    };
    forAnyRun_ << add({"restoreSettings", tr("Restore the run's settings"),
                       tr("Put the settings of the selected run back into the form")},
                      [this] { restoreSettings(); });
    forTrainedRun_ << add({"copyCommand", tr("Copy as command"),
                           tr("Copy the line of evofilter-cli that repeats the run"), nullptr,
                           tr("Ctrl+Shift+C")},
                          [this] { copyCommand(); })
                   << add({"saveInputs", tr("Save the command's inputs…"),
                           tr("Write what the command needs and no file holds, such as a pasted "
                              "image")},
                          [this] { saveInputs(); });
    menu->addSeparator();
    forAnyRun_ << add({"previousRun", tr("Previous run"), tr("Select the run above"), nullptr,
                       tr("Ctrl+[")},
                      [this] { selectNeighbour(-1); })
               << add({"nextRun", tr("Next run"), tr("Select the run below"), nullptr,
                       tr("Ctrl+]")},
                      [this] { selectNeighbour(1); });
    menu->addSeparator();
    forAnyRun_ << add(
        {"renameRun", tr("Rename run"), tr("Name the selected run"), nullptr, tr("F2")},
        [this] { list_->editItem(list_->currentItem()); });
    delete_ = add({"deleteRun", tr("Delete run"), tr("Take the selected run off the list")},
                  [this] { remove(); });
    auto* deleteKey = new QShortcut(
        QKeySequence::Delete, list_, delete_, [this] { delete_->trigger(); }, Qt::WidgetShortcut);
    deleteKey->setAutoRepeat(false);

    addToHeader(smallButton(menu->menuAction()));
    connect(list_, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint place) { menu->popup(list_->viewport()->mapToGlobal(place)); });
}

void RunsPanel::refresh() {
    const RunList& runs = workspace_.runs();
    const int count = static_cast<int>(runs.all().size());
    const QSignalBlocker quiet(list_);
    for (int row = list_->count() - 1; row >= 0; --row)
        if (runs.withId(idOf(*list_->item(row))) == nullptr)
            delete list_->takeItem(row);
    list_->setVisible(count > 0);
    hint_->setVisible(count == 0);
    for (int row = 0; row < count; ++row) {
        const Run& run = runs.all()[row];
        if (row == list_->count() || idOf(*list_->item(row)) != run.id) {
            auto* added = new QListWidgetItem;
            added->setData(RunRow::idRole, run.id);
            added->setFlags(added->flags() | Qt::ItemIsEditable);
            list_->insertItem(row, added);
        }
        QListWidgetItem* item = list_->item(row);
        item->setText(run.name);
        item->setCheckState(run.overlaid ? Qt::Checked : Qt::Unchecked);
        if (&run == runs.selected() && list_->currentItem() != item)
            list_->setCurrentItem(item);
    }
    list_->viewport()->update();
    updateAvailability();
}

void RunsPanel::updateAvailability() {
    const Run* run = workspace_.runs().selected();
    for (QAction* action : std::as_const(forAnyRun_))
        action->setEnabled(run != nullptr);
    for (QAction* action : std::as_const(forTrainedRun_))
        action->setEnabled(run != nullptr && !run->opened);
    delete_->setEnabled(run != nullptr && !workspace_.training().isLive(*run));
}

void RunsPanel::selectNeighbour(int step) {
    list_->setCurrentRow((list_->currentRow() + step + list_->count()) % list_->count());
}

void RunsPanel::restoreSettings() {
    const Run& run = *workspace_.runs().selected();
    TypedSettings known;
    const auto saved = run.file().settings;
    for (const Setting& setting : settingTable())
        if (const auto value = saved.find(setting.name); value != saved.end())
            known.insert(*value);
    if (known.empty()) {
        workspace_.refuse(tr("%1 has no settings.").arg(run.name));
    } else if (const QString why = failureOf([&] { withTyped({}, known); }); !why.isEmpty()) {
        workspace_.refuse(why);
    } else {
        emit settingsRequested(known);
        workspace_.notify(tr("Restored the settings of %1.").arg(run.name));
    }
}

std::optional<Run> RunsPanel::repeatable() {
    Run run = *workspace_.runs().selected();
    if (run.recipes.empty() && workspace_.runOnPair() != nullptr)
        run.recipes = workspace_.pair().recipes();
    if (!run.recipes.empty() && run.recipes.size() == run.pairs.size())
        return run;
    workspace_.refuse(
        tr("%1 was trained on other images, and their files are not known.").arg(run.name));
    return std::nullopt;
}

void RunsPanel::copyCommand() {
    const std::optional<Run> run = repeatable();
    if (!run)
        return;
    const CommandLine line = commandLineFor(*run);
    QGuiApplication::clipboard()->setText(toQt(line.text));
    QString message = tr("Copied the command that repeats %1.").arg(run->name);
    if (line.text.starts_with("evofilter-cli example"))
        message += tr(" It first writes the example's images to a folder.");
    if (run->picked)
        message += tr(" It gives the run's best program, not the one that you picked.");
    QStringList names;
    for (const NeededFile& file : line.needed)
        names << toQt(file.name);
    if (!names.isEmpty())
        message += tr(" It needs %1: choose Run ▸ Save the command's inputs, and run it in that "
                      "folder.")
                       .arg(names.size() > 3 ? tr("%1 files").arg(names.size()) : names.join(", "));
    workspace_.notify(message);
}

void RunsPanel::saveInputs() {
    const std::optional<Run> run = repeatable();
    if (!run)
        return;
    const std::vector<NeededFile> files = commandLineFor(*run).needed;
    if (files.empty()) {
        workspace_.notify(tr("The command for %1 needs no more files.").arg(run->name));
        return;
    }
    dialogs_.openFolder(tr("Save the command's inputs"), [this, files](const QString& folder) {
        workspace_.saver().save(tr("the inputs in %1").arg(folder), [files, to = toPath(folder)] {
            writeNeeded(files, to);
            return std::vector<std::string>();
        });
    });
}

void RunsPanel::remove() {
    const Run& run = *workspace_.runs().selected();
    const QString message = tr("Deleted %1. Undo brings it back.").arg(run.name);
    workspace_.runs().remove(run.id);
    workspace_.notify(message);
}

} // namespace evofilter::ui
