// The window. It only arranges the panels around one workspace.
#include "ui/main_window.h"

#include "ui/channels/channel_list.h"
#include "ui/commands.h"
#include "ui/evolution/fitness_plot.h"
#include "ui/images/image_grid.h"
#include "ui/inspector_stack.h"
#include "ui/panels/guidance.h"
#include "ui/panels/pairs_panel.h"
#include "ui/panels/scores_panel.h"
#include "ui/panels/status_line.h"
#include "ui/runs/runs_panel.h"
#include "ui/settings/settings_form.h"
#include "ui/spectral/spectral_panel.h"
#include "ui/support/theme.h"

#include <QBoxLayout>
#include <QScreen>
#include <QSplitter>

namespace evofilter::ui {
namespace {

constexpr QSize preferredSize(1440, 900);

struct Part {
    QWidget* widget;
    /// In pixels, at the preferred size of the window.
    int size;
    bool stretches = false;
};

QSplitter* split(Qt::Orientation orientation, std::initializer_list<Part> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(cardGap);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Part& part : parts) {
        splitter->addWidget(part.widget);
        splitter->setStretchFactor(splitter->count() - 1, part.stretches ? 1 : 0);
        sizes.append(part.size);
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

MainWindow::MainWindow(EngineOpener opener, TypedSettings typed)
    : workspace_(std::move(opener), std::move(typed)) {
    RunController* training = &workspace_.training();
    auto* form = new SettingsForm(workspace_.defaultSettings());
    auto* pairs = new PairsPanel(workspace_.pair());
    auto* images = new ImageGrid(workspace_);
    auto* spectra = new SpectralPanel(workspace_.pair(), images->inspection(), *form);
    auto* plot = new FitnessPlot(workspace_);
    auto* runs = new RunsPanel(workspace_);
    auto* inspectors = new InspectorStack(workspace_);
    auto* scores = new ScoresPanel(workspace_);

    form->addToGroup(SettingGroup::Channels, new ChannelList(workspace_));

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins({});
    column->setSpacing(cardGap);
    column->addWidget(pairs);
    column->addWidget(split(Qt::Vertical, {{form, 520, true}, {runs, 200, true}}), 1);
    QSplitter* middle =
        split(Qt::Vertical, {{images, 550, true}, {spectra, 170, true}, {plot, 210, true}});
    QSplitter* right = split(Qt::Vertical, {{inspectors, 470, true}, {scores, 290, true}});
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(cardGap, cardGap / 2, cardGap, 0);
    layout->setSpacing(cardGap);
    layout->addWidget(makeMessageBar());
    layout->addWidget(split(Qt::Horizontal, {{left, 262}, {middle, 788, true}, {right, 350}}), 1);
    setStatusBar(new StatusLine(*training, workspace_.previewer()));
    new Commands(*this, workspace_, *form, *images, *pairs);

    connect(plot, &FitnessPlot::firstStepRequested, this, [this, form] {
        if (const std::optional<Settings> settings = form->read())
            workspace_.train(*settings, {}, true);
        else
            workspace_.refuse(form->problem());
    });
    connect(runs, &RunsPanel::settingsRequested, form, &SettingsForm::showTyped);
    connect(&workspace_.pair(), &PairModel::imageChanged, form,
            [this, form] { form->setDefaults(workspace_.defaultSettings()); });
    connect(&workspace_, &Workspace::filterOpened, form, &SettingsForm::showTyped);
    connect(form, &SettingsForm::changed, training, &RunController::prepareEngine);
    connect(form, &SettingsForm::modelChanged, &workspace_, &Workspace::setPlannedModel);
    connect(form, &SettingsForm::changed, &workspace_, &Workspace::setPlannedSettings);
    workspace_.setPlannedSettings(workspace_.defaultSettings());
    workspace_.setPlannedModel(workspace_.defaultSettings().model);
    training->prepareEngine(workspace_.defaultSettings());

    resize(preferredSize.boundedTo(screen()->availableSize() - roomForFrame));
    images->setFocus();
}

MainWindow::~MainWindow() {
    // The panels refer to the workspace, and a field that loses the focus still signals.
    delete takeCentralWidget();
}

QWidget* MainWindow::makeMessageBar() {
    auto* bar = new MessageBar;
    const auto guide = [this, bar] { bar->setGuidance(guidanceFor(workspace_)); };
    guide();
    connect(&workspace_, &Workspace::changed, bar, guide);
    connect(&workspace_, &Workspace::actionStarted, bar, &MessageBar::dismiss);
    connect(&workspace_, &Workspace::failed, bar, &MessageBar::showError);
    connect(&workspace_, &Workspace::noticed, bar, &MessageBar::showNotice);
    connect(bar, &MessageBar::alignRequested, this, [this] { workspace_.pair().setAligned(true); });
    return bar;
}

} // namespace evofilter::ui
