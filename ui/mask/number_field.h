// A number that can be typed over. Return or leaving keeps what was typed, and Escape drops it.
#pragma once

#include <QLineEdit>

namespace evofilter::ui {

class NumberField : public QLineEdit {
    Q_OBJECT

public:
    explicit NumberField(QWidget* parent = nullptr);

    void showNumber(const QString& number);
    /// Goes back to the number last shown.
    void abandon();

signals:
    /// Only after a change, since the number shown is rounded.
    void typed(const QString& text);
    void left();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void finish();

    QString number_;
};

} // namespace evofilter::ui
