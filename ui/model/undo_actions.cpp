// Edit > Undo and Edit > Redo, named after their steps.
#include "ui/model/undo_actions.h"

#include "ui/model/history.h"
#include "ui/support/tool_bar.h"

#include <QAction>

namespace evofilter::ui {
namespace {

/// `verb` has the menu's mnemonic.
void offer(QAction& action, const QString& verb, QString step, bool possible) {
    action.setIconText(QString(verb).remove('&'));
    action.setToolTip(
        QStringLiteral("%1 (%2)").arg((action.iconText() + ' ' + step).trimmed(),
                                      action.shortcut().toString(QKeySequence::NativeText)));
    action.setText((verb + ' ' + step.replace('&', "&&")).trimmed());
    action.setEnabled(possible);
}

} // namespace

QList<QAction*> makeUndoActions(History& history, QObject& owner) {
    QAction* undo =
        makeAction(owner, {"undoEdit", {}, {}, "mask-undo", History::tr("Ctrl+Z"), "Edit"},
                   [&history] { history.undo(); });
    QAction* redo =
        makeAction(owner, {"redoEdit", {}, {}, "mask-redo", History::tr("Ctrl+Shift+Z"), "Edit"},
                   [&history] { history.redo(); });
    const auto refresh = [&history, undo, redo] {
        offer(*undo, History::tr("&Undo"), history.undoName(), history.canUndo());
        offer(*redo, History::tr("&Redo"), history.redoName(), history.canRedo());
    };
    refresh();
    QObject::connect(&history, &History::changed, &owner, refresh);
    return {undo, redo};
}

} // namespace evofilter::ui
