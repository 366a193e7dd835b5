// A button that fits into a card's header or footer.
#include "ui/widgets/small_button.h"

#include <QMenu>
#include <QToolButton>

namespace evofilter::ui {

QWidget* smallButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setAccessibleName(action->text().remove('&'));
    button->setProperty("compact", true);
    button->setFocusPolicy(Qt::TabFocus);
    if (action->menu() != nullptr)
        button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace evofilter::ui
