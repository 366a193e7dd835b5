// The window's menus, which gather the actions that name one of them.
#pragma once

#include <QObject>

class QMainWindow;
class QMenu;

namespace evofilter::ui {

/// Actions with an ActionLabel::menu are listed when the window is shown, in the order of their
/// making. They stand before a menu's last separator, or at its end if it has none.
/// The tab order is settled at that moment too.
class Menus : public QObject {
    Q_OBJECT

public:
    explicit Menus(QMainWindow& window);

    /// "File", "Edit", "View", "Pairs", "Labels", "Train" or "Help".
    [[nodiscard]] static QMenu& named(const QMainWindow& window, const QString& name);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void gather();

    QMainWindow& window_;
};

} // namespace evofilter::ui
