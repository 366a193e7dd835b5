// Asks the user something without blocking the window's event loop.
#include "ui/support/question.h"

#include <QPushButton>

namespace evofilter::ui {

void ask(QWidget& window, const QString& question, const QString& detail,
         const std::vector<Answer>& answers) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "evofilter", question, {}, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setInformativeText(detail);
    for (const Answer& answer : answers) {
        QPushButton* button = box->addButton(answer.text, answer.role);
        button->setObjectName(answer.name);
        if (box->defaultButton() == nullptr)
            box->setDefaultButton(button);
        if (answer.run)
            QObject::connect(box, &QDialog::finished, &window, [box, button, run = answer.run] {
                // Once the box has gone, since the answer may close the window or ask again.
                if (box->clickedButton() == button)
                    QMetaObject::invokeMethod(box->parent(), run, Qt::QueuedConnection);
            });
    }
    box->open();
}

} // namespace evofilter::ui
