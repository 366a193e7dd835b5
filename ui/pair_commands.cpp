// What the user can ask of the list of pairs: the Pairs menu, and the buttons of that panel.
#include "ui/pair_commands.h"

#include "ui/model/pair_model.h"
#include "ui/panels/pairs_panel.h"
#include "ui/support/menus.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/file_dialogs.h"

#include <QMainWindow>
#include <QMenuBar>

namespace evofilter::ui {

PairCommands::PairCommands(QMainWindow& window, PairModel& pairs, PairsPanel& panel,
                           FileDialogs& dialogs)
    : QObject(&window),
      pairs_(pairs),
      dialogs_(dialogs),
      add_(makeAction(*this,
                      {.name = "addPair",
                       .text = tr("&Add a pair"),
                       .help = tr("One filter is trained on all the pairs"),
                       .key = tr("Ctrl+N")},
                      [this] { pairs_.add(); })),
      remove_(
          makeAction(*this, {"removePair", tr("&Remove this pair")}, [this] { pairs_.remove(); })),
      removeAll_(makeAction(*this, {"removeAllPairs", tr("Remove a&ll pairs")},
                            [this] { pairs_.removeAll(); })),
      weights_(makeAction(
          *this,
          {"openWeights", tr("&Weight image…"),
           tr("How much each pixel of this pair counts, from black (not at all) to white")},
          [this] { openWeights(false); })),
      weightsForAll_(
          makeAction(*this, {"openWeightsForAll", tr("Weight image for all pairs of this &size…")},
                     [this] { openWeights(true); })),
      clearWeights_(makeAction(*this, {"clearWeights", tr("&Clear the weights")},
                               [this] { pairs_.clearWeights(); })),
      align_(makeAction(*this,
                        {"alignPairs", tr("Ali&gn"),
                         tr("Crop shifted or cropped pairs to what their images share")},
                        [this] { pairs_.setAligned(true); })),
      undoAlign_(makeAction(*this, {"undoAlign", tr("&Undo aligning")},
                            [this] { pairs_.setAligned(false); })) {
    QAction* folders =
        makeAction(*this,
                   {"addFolders", tr("Add two &folders…"),
                    tr("A folder of sources and one of targets, matched by file name")},
                   [this] { addFolders(); });
    const QList<QAction*> listing{add_, folders, remove_, removeAll_};
    const QList<QAction*> weighing{weights_, weightsForAll_, clearWeights_};

    QMenu* menu = &Menus::named(window, "Pairs");
    menu->addActions(listing);
    menu->addSeparator();
    menu->addActions(weighing);
    menu->addSeparator();
    menu->addActions({align_, undoAlign_});

    const auto addButton = [&](const ActionLabel& label, const QList<QAction*>& actions) {
        QMenu* own = makeMenu(window, label);
        own->addActions(actions);
        panel.addButton(own->menuAction());
    };
    addButton({"editPairs", tr("Add"), tr("Add or remove pairs, which all train together")},
              listing);
    addButton({"editWeights", tr("Weights"), tr("Say which pixels count")}, weighing);
    remove_->setShortcut(QKeySequence::Delete);
    remove_->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    panel.addAction(remove_);
    panel.setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(&pairs, &PairModel::stateChanged, this, &PairCommands::updateAvailability);
    updateAvailability();
}

void PairCommands::addFolders() {
    dialogs_.openFolder(tr("Choose the folder of sources"), [this](const QString& sources) {
        dialogs_.openFolder(
            tr("Choose the folder of their targets"),
            [this, sources](const QString& targets) { pairs_.addFolders(sources, targets); });
    });
}

void PairCommands::openWeights(bool forAll) {
    dialogs_.openImage(tr("Open the weight image: white counts, black does not"),
                       [this, forAll](const QString& path) { pairs_.openWeights(path, forAll); });
}

void PairCommands::updateAvailability() {
    const std::vector<PairEntry>& entries = pairs_.entries();
    const PairEntry& current = pairs_.current();
    const bool several = entries.size() > 1;
    add_->setEnabled(!current.empty());
    remove_->setEnabled(several || !current.empty());
    removeAll_->setEnabled(several);
    weights_->setEnabled(current.has(Role::Source));
    weightsForAll_->setEnabled(several && current.has(Role::Source));
    clearWeights_->setEnabled(!current.weightName().isEmpty() || !current.regions().empty());
    align_->setEnabled(std::ranges::any_of(entries, &PairEntry::misaligned));
    undoAlign_->setEnabled(std::ranges::any_of(entries, &PairEntry::aligned));
}

} // namespace evofilter::ui
