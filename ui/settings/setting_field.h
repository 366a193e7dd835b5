// The editor of one row of the setting table. It holds text, which only the table interprets.
#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace evofilter {
struct Setting;
struct Settings;
} // namespace evofilter

namespace evofilter::ui {

class SettingField : public QObject {
    Q_OBJECT

public:
    SettingField(const Setting& setting, QObject* parent);

    /// The caller places both, and so owns them. The editor has the setting's name.
    [[nodiscard]] QWidget* editor() const;
    [[nodiscard]] QLabel* label() const { return label_; }

    [[nodiscard]] const Setting& setting() const { return setting_; }
    [[nodiscard]] bool shows(const Settings& settings) const;
    void show(const Settings& settings);

    /// Copies the value to `settings`. If it is not allowed, marks the editor and returns why.
    QString apply(Settings& settings);

signals:
    void edited();

private:
    [[nodiscard]] QString text() const;

    const Setting& setting_;
    QLabel* label_;
    /// Two of the three are null.
    QCheckBox* box_ = nullptr;
    QComboBox* combo_ = nullptr;
    QLineEdit* line_ = nullptr;
};

} // namespace evofilter::ui
