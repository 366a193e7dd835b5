// The settings of the next run, as a form that is generated from the setting table.
#include "ui/settings/settings_form.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "ui/settings/setting_field.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/card.h"

#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace evofilter::ui {
namespace {

/// In widths of an average character.
constexpr int labelWidth = 15;
constexpr int editorWidth = 19;

constexpr const char* basics = "Basics";

/// The few settings that most runs need are taken out of their groups, to be seen at first.
QString sectionOf(const Setting& setting) {
    constexpr auto basic = std::to_array<std::string_view>(
        {"model", "size", "colour", "loss", "nodes", "start", "population", "generations"});
    if (setting.name == "channels")
        return toQt(nameOf(SettingGroup::Channels));
    return std::ranges::count(basic, setting.name) > 0 ? basics : toQt(nameOf(setting.group));
}

/// The options of a kind of channel that is not in use would only take room.
bool concerns(const Setting& setting, const ChannelOptions& options) {
    if (setting.name.starts_with("texture-"))
        return options.kinds && options.kinds->has(ChannelKind::Texture);
    if (setting.name == "components" || setting.name == "estimator" ||
        setting.name == "false-alarm")
        return !options.kinds || options.kinds->has(ChannelKind::Spectral);
    return true;
}

QToolButton* makeFoldButton(const QString& title, QWidget* rows, bool unfolded) {
    auto* button = new QToolButton;
    button->setObjectName(title);
    button->setText(title);
    button->setProperty("fold", true);
    button->setAccessibleName(title);
    button->setToolTip(SettingsForm::tr("Show or hide these settings"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setCheckable(true);
    button->setChecked(unfolded);
    const auto fold = [button, rows](bool open) {
        button->setIcon(themedIcon(open ? "unfolded" : "folded", colours::muted));
        rows->setVisible(open);
    };
    fold(unfolded);
    QObject::connect(button, &QToolButton::toggled, rows, fold);
    return button;
}

} // namespace

SettingsForm::SettingsForm(const Settings& defaults)
    : defaults_(defaults), scroller_(new QScrollArea), problem_(styledLabel({}, "problem")) {
    setObjectName("settings");
    setProperty("card", true);

    auto* groups = new QWidget;
    groups->setObjectName("settingRows");
    auto* column = new QVBoxLayout(groups);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(makeSection(basics));
    using enum SettingGroup;
    for (const SettingGroup group : {Channels, Filter, Constraints, Search, Advanced})
        column->addWidget(makeSection(toQt(nameOf(group))));
    column->addStretch();

    scroller_->setWidget(groups);
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setMinimumWidth((labelWidth + editorWidth + 3) * fontMetrics().averageCharWidth());
    problem_->setWordWrap(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 10);
    layout->addWidget(scroller_, 1);
    layout->addWidget(problem_);
    reset();
}

QWidget* SettingsForm::makeSection(const QString& title) {
    auto* section = new QWidget;
    auto* rows = new QWidget(section);
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins({});
    QToolButton* fold = folds_.emplace_back(makeFoldButton(title, rows, title == basics));
    connect(fold, &QToolButton::toggled, this, [this, section](bool open) {
        countFoldedChanges();
        if (open) // once the rows have their room
            QTimer::singleShot(20, this, [this, section] {
                scroller_->ensureVisible(0, section->geometry().bottom(), 0, 0);
                scroller_->ensureVisible(0, section->y(), 0, 0);
            });
    });
    layout->addWidget(fold);
    layout->addWidget(rows);

    auto* grid = new QGridLayout(rows);
    grid->setContentsMargins(2, 0, 0, 0);
    grid->setSpacing(5);
    grid->setColumnStretch(0, labelWidth);
    grid->setColumnStretch(1, editorWidth);
    int row = 0;
    for (const Setting& setting : settingTable()) {
        if (sectionOf(setting) != title)
            continue;
        auto* field = fields_.emplace_back(new SettingField(setting, this));
        // Only the stretch sets the columns' widths, so that they line up across the groups.
        for (QWidget* cell : {static_cast<QWidget*>(field->label()), field->editor()})
            cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        field->label()->setWordWrap(true);
        grid->addWidget(field->label(), row, 0);
        grid->addWidget(field->editor(), row++, 1);
        connect(field, &SettingField::edited, this, &SettingsForm::takeEdit);
    }
    return section;
}

void SettingsForm::addToGroup(SettingGroup group, QWidget* widget) {
    const QToolButton* fold = *std::ranges::find(folds_, toQt(nameOf(group)), &QObject::objectName);
    auto* grid = fold->parentWidget()->findChild<QGridLayout*>();
    grid->addWidget(widget, grid->rowCount(), 0, 1, 2);
}

std::optional<Settings> SettingsForm::read() {
    Settings settings = defaults_;
    QStringList problems;
    for (SettingField* field : fields_)
        if (field->setting().appliesTo(model_))
            problems.append(field->apply(settings));
    problems.removeAll(QString());
    try {
        if (problems.isEmpty())
            validate(settings);
    } catch (const Error& error) {
        problems.append(toQt(error.what()));
    }
    problem_->setText(problems.join('\n'));
    problem_->setVisible(!problems.isEmpty());
    return problems.isEmpty() ? std::optional(inEffect(settings)) : std::nullopt;
}

QString SettingsForm::problem() const {
    return problem_->text();
}

Settings SettingsForm::defaultsWith(ModelKind model) const {
    return withTyped(defaults_, {{"model", std::string(nameOf(model))}});
}

void SettingsForm::follow(const Settings& before, ModelKind model) {
    const Settings after = defaultsWith(model);
    for (SettingField* field : fields_)
        if (field->shows(before))
            field->show(after);
    model_ = model;
}

void SettingsForm::setDefaults(const Settings& defaults) {
    const Settings before = defaultsWith(model_);
    const bool untouched = model_ == std::exchange(defaults_, defaults).model;
    follow(before, untouched ? defaults.model : model_);
    commit();
}

void SettingsForm::showSettings(const Settings& settings) {
    for (SettingField* field : fields_)
        field->show(settings);
    model_ = settings.model;
    commit();
}

void SettingsForm::showTyped(const TypedSettings& typed) {
    const Settings settings = withTyped({}, typed);
    if (typed.contains("model"))
        follow(defaultsWith(model_), settings.model);
    for (SettingField* field : fields_)
        if (typed.contains(field->setting().name))
            field->show(settings);
    commit();
}

void SettingsForm::showApplicable() {
    Settings chosen;
    (*std::ranges::find(fields_, "channels", [](const SettingField* field) {
        return field->setting().name;
    }))->apply(chosen);
    QStringList used;
    for (const SettingField* field : fields_) {
        const bool applies =
            field->setting().appliesTo(model_) && concerns(field->setting(), chosen.channels);
        field->label()->setVisible(applies);
        field->editor()->setVisible(applies);
        if (applies)
            used << sectionOf(field->setting());
    }
    for (const QToolButton* fold : folds_)
        fold->parentWidget()->setVisible(used.contains(fold->objectName()));
}

void SettingsForm::countFoldedChanges() {
    for (QToolButton* fold : folds_) {
        const QString title = fold->objectName();
        const auto changes = std::ranges::count_if(fields_, [&](const SettingField* field) {
            return sectionOf(field->setting()) == title && field->setting().appliesTo(model_) &&
                   !field->shows(defaultsFor(model_));
        });
        fold->setText(
            fold->isChecked() || changes == 0 ? title : tr("%1 (%2 set)").arg(title).arg(changes));
    }
}

void SettingsForm::takeEdit() {
    Settings chosen;
    fields_.front()->apply(chosen); // the model, as in the table
    follow(defaultsWith(model_), chosen.model);
    commit();
}

void SettingsForm::commit() {
    showApplicable();
    emit modelChanged(model_);
    countFoldedChanges();
    if (const std::optional<Settings> settings = read())
        emit changed(*settings);
}

} // namespace evofilter::ui
