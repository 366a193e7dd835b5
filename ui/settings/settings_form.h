// The settings of the next run, as a form that is generated from the setting table.
#pragma once

#include "core/settings/typed_settings.h"

#include <QFrame>

#include <optional>

class QLabel;
class QScrollArea;
class QToolButton;

namespace evofilter::ui {

class SettingField;

class SettingsForm : public QFrame {
    Q_OBJECT

public:
    explicit SettingsForm(const Settings& defaults);

    /// Empty if a value is not allowed; problem() then says why, as does the form itself.
    /// What does not apply to the model has its default.
    std::optional<Settings> read();
    [[nodiscard]] QString problem() const;

    /// Below that group's settings.
    void addToGroup(SettingGroup group, QWidget* widget);

    /// Changes every setting that the user has left at its old default.
    void setDefaults(const Settings& defaults);
    /// Changes all of them.
    void showSettings(const Settings& settings);
    /// Changes only those.
    void showTyped(const evofilter::TypedSettings& typed);
    void reset() { showSettings(defaults_); }

signals:
    /// Only for settings that are allowed.
    void changed(const evofilter::Settings& settings);
    void modelChanged(evofilter::ModelKind model);

private:
    QWidget* makeSection(const QString& title);
    [[nodiscard]] Settings defaultsWith(ModelKind model) const;
    /// Takes the fields that show `before` to the defaults of `model`.
    void follow(const Settings& before, ModelKind model);
    void takeEdit();
    void commit();
    void showApplicable();
    void countFoldedChanges();

    Settings defaults_;
    /// The one that the fields are shown for.
    ModelKind model_ = ModelKind::Masks;
    std::vector<SettingField*> fields_;
    /// One for each section.
    std::vector<QToolButton*> folds_;
    QScrollArea* scroller_;
    QLabel* problem_;
};

} // namespace evofilter::ui
