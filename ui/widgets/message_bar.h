// The line above the panes. It says what to do next, unless there is news or something is wrong.
#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace evofilter::ui {

struct Guidance {
    QString text{};
    bool problem = false;
    /// Puts the Align button beside the text.
    bool offersAlign = false;
};

class MessageBar : public QFrame {
    Q_OBJECT

public:
    MessageBar();

    void setGuidance(const Guidance& guidance);
    /// Stays until the guidance changes.
    void showNotice(const QString& notice);
    /// Errors add up, and stay until they are dismissed.
    void showError(const QString& error);
    void dismiss();

    [[nodiscard]] QString text() const;
    [[nodiscard]] bool showsProblem() const { return property("problem").toBool(); }

signals:
    void alignRequested();

private:
    void refresh();

    Guidance guidance_;
    QString notice_;
    QStringList errors_;
    QLabel* label_;
    QToolButton* align_;
    QToolButton* close_;
};

} // namespace evofilter::ui
