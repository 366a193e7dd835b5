// A number that can be typed over.
#include "ui/mask/number_field.h"

#include <QKeyEvent>

namespace evofilter::ui {

NumberField::NumberField(QWidget* parent) : QLineEdit(parent) {
    setAlignment(Qt::AlignCenter);
}

void NumberField::showNumber(const QString& number) {
    number_ = number;
    setText(number);
}

void NumberField::abandon() {
    setText(number_);
    emit left();
}

void NumberField::finish() {
    const QString entered = text();
    const bool changed = isModified();
    abandon();
    if (changed)
        emit typed(entered);
}

bool NumberField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = dynamic_cast<const QKeyEvent&>(*event);
        // With nothing typed, undo and redo are the mask's.
        if (!isModified() && (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)))
            return false;
        if (key.key() == Qt::Key_Escape && isModified()) {
            event->accept();
            return true;
        }
    }
    return QLineEdit::event(event);
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        abandon();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        finish();
    else
        QLineEdit::keyPressEvent(event);
}

void NumberField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        finish();
}

} // namespace evofilter::ui
