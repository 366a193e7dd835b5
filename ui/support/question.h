// Asks the user something without blocking the window's event loop.
#pragma once

#include <QMessageBox>

#include <functional>

namespace evofilter::ui {

struct Answer {
    /// The object name of its button.
    const char* name;
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> run{};
};

/// Return gives the first answer, and Escape the one with the RejectRole.
void ask(QWidget& window, const QString& question, const QString& detail,
         const std::vector<Answer>& answers);

} // namespace evofilter::ui
