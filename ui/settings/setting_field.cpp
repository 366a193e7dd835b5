// The editor of one row of the setting table. It holds text, which only the table interprets.
#include "ui/settings/setting_field.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/settings/setting_table.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/card.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace evofilter::ui {
namespace {

/// Leaves the wheel to the form, so that scrolling past a setting does not change it.
class ComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Has no text of its own, so all of its cell takes the click.
class CheckBox : public QCheckBox {
protected:
    [[nodiscard]] bool hitButton(const QPoint& /*position*/) const override { return true; }
};

QString tooltip(const Setting& setting) {
    QString text = "<p>" + toQt(setting.help).toHtmlEscaped() + "</p>";
    if (setting.kind == SettingKind::Integer || setting.kind == SettingKind::Real) {
        text += SettingField::tr("<p>From %1 to %2.</p>")
                    .arg(setting.minimum, 0, 'g', 10)
                    .arg(setting.maximum, 0, 'g', 10);
    }
    return text;
}

} // namespace

// Numbers are typed in a line and not in a spin box, which would silently drop the digit that
// takes a value out of range.
SettingField::SettingField(const Setting& setting, QObject* parent)
    : QObject(parent), setting_(setting), label_(styledLabel(toQt(setting.label), "muted")) {
    if (setting.kind == SettingKind::Flag) {
        box_ = new CheckBox;
        connect(box_, &QCheckBox::clicked, this, &SettingField::edited);
    } else if (setting.choices.empty()) {
        line_ = new QLineEdit;
        connect(line_, &QLineEdit::editingFinished, this, &SettingField::edited);
    } else {
        combo_ = new ComboBox;
        combo_->setItemDelegate(new QStyledItemDelegate(combo_));
        for (const std::string& choice : setting.choices)
            combo_->addItem(toQt(choice));
        connect(combo_, &QComboBox::activated, this, &SettingField::edited);
        if (setting.kind != SettingKind::Choice) {
            combo_->setEditable(true);
            combo_->setInsertPolicy(QComboBox::NoInsert);
            combo_->setCompleter(nullptr);
            connect(combo_->lineEdit(), &QLineEdit::editingFinished, this, &SettingField::edited);
        }
        combo_->setFocusPolicy(Qt::StrongFocus);
    }
    editor()->setObjectName(toQt(setting.name));
    editor()->setAccessibleName(label_->text());
    editor()->setToolTip(tooltip(setting));
    label_->setToolTip(editor()->toolTip());
    label_->setBuddy(editor());
}

QWidget* SettingField::editor() const {
    if (box_ != nullptr)
        return box_;
    return combo_ != nullptr ? static_cast<QWidget*>(combo_) : line_;
}

QString SettingField::text() const {
    if (box_ != nullptr)
        return toQt(nameOf(Switch{box_->isChecked()}));
    return (combo_ != nullptr ? combo_->currentText() : line_->text()).trimmed();
}

bool SettingField::shows(const Settings& settings) const {
    return text() == toQt(setting_.get(settings));
}

void SettingField::show(const Settings& settings) {
    const QString value = toQt(setting_.get(settings));
    if (box_ != nullptr) {
        box_->setChecked(value == toQt(nameOf(Switch::On)));
    } else if (combo_ != nullptr) {
        combo_->setCurrentIndex(combo_->findText(value));
        combo_->setEditText(value);
    } else {
        line_->setText(value);
    }
}

QString SettingField::apply(Settings& settings) {
    QString problem;
    try {
        setting_.set(settings, text().toStdString());
    } catch (const Error& error) {
        problem = toQt(error.what());
    }
    setStyleFlag(*editor(), "problem", !problem.isEmpty());
    return problem;
}

} // namespace evofilter::ui
