// What the user can ask for: the actions, their menus and tool bar, and when each is available.
#include "ui/commands.h"

#include "core/examples/examples.h"
#include "core/export/export.h"
#include "ui/apply/apply_menu.h"
#include "ui/benchmark/benchmark_dialog.h"
#include "ui/export/export_dialog.h"
#include "ui/filter_drops.h"
#include "ui/images/image_grid.h"
#include "ui/model/workspace.h"
#include "ui/pair_commands.h"
#include "ui/project/project_commands.h"
#include "ui/settings/settings_form.h"
#include "ui/support/accessibility.h"
#include "ui/support/menus.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/theme_menu.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

namespace evofilter::ui {

Commands::Commands(QMainWindow& window, Workspace& workspace, SettingsForm& form,
                   const ImageGrid& grid, PairsPanel& pairs)
    : QObject(&window), window_(window), workspace_(workspace), form_(form), dialogs_(window) {
    new Menus(window);
    new ProjectCommands(window, workspace, form, dialogs_);
    new FilterDrops(window, workspace);
    new ThemeMenu(window);
    addFileMenu(grid);
    new PairCommands(window, workspace.pair(), pairs, dialogs_);
    addTrainMenu();
    addHelpMenu();
    addToolBar();
    connect(&grid, &ImageGrid::browseRequested, this, &Commands::browse);
    connect(&workspace, &Workspace::changed, this, &Commands::updateAvailability);
    updateAvailability();
}

void Commands::addFileMenu(const ImageGrid& grid) {
    PairModel& pair = workspace_.pair();
    openSource_ = makeAction(*this,
                             {"openSource", tr("Open &source…"),
                              tr("Open the image before the filter"), "image", QKeySequence::Open},
                             [this] { browse(Role::Source); });
    openSource_->setIconText(tr("Source"));
    openTarget_ =
        makeAction(*this,
                   {"openTarget", tr("Open &target…"),
                    tr("Open the image that the filter should make"), "target", tr("Ctrl+T")},
                   [this] { browse(Role::Target); });
    openTarget_->setIconText(tr("Target"));
    QAction* paste =
        makeAction(*this, {.name = "paste", .text = tr("&Paste image"), .key = QKeySequence::Paste},
                   [&] { pair.paste(grid.pasteRole()); });
    swap_ = makeAction(*this, {"swap", tr("S&wap source and target")}, [&pair] { pair.swap(); });

    openFilter_ = makeAction(
        *this, {.name = "openFilter", .text = tr("Open &filter…"), .key = tr("Ctrl+Shift+O")},
        [this] {
            dialogs_.openFilter(tr("Open a filter"),
                                [this](const QString& path) { workspace_.openFilter(path); });
        });

    QMenu* pairs = makeMenu(window_, {"examples", tr("E&xamples"),
                                      tr("Open a built-in pair as a new project"), "examples"});
    examples_ = pairs->menuAction();
    for (const Example& example : examples()) {
        pairs->addAction(
            makeAction(*this, {"example", toQt(example.title), toQt(example.description)},
                       [this, &example] { ProjectCommands::of(window_).open(example); }));
    }

    QMenu* formats =
        makeMenu(window_, {"export", tr("&Export"),
                           tr("See, copy or save the filter for another tool"), "export"});
    export_ = formats->menuAction();
    for (const ExportFormat& format : exportFormats()) {
        formats->addAction(makeAction(*this, {"exportFormat", toQt(format.title) + "…"},
                                      [this, &format] { exportFilter(format); }));
    }
    formats->actions().constFirst()->setShortcut(tr("Ctrl+E"));
    saveOutput_ =
        makeAction(*this,
                   {"saveOutput", tr("Save &output…"), tr("Save the filtered source at full size"),
                    "save", tr("Ctrl+Shift+E")},
                   [this] { saveOutput(); });

    writers_ = new QActionGroup(this);
    for (QAction* action : formats->actions())
        writers_->addAction(action);
    writers_->addAction(export_);

    QMenu* file = &Menus::named(window_, "File");
    file->addSeparator();
    file->addActions({openSource_, openTarget_, paste, swap_, examples_});
    file->addSeparator();
    apply_ = (new ApplyMenu(window_, workspace_, dialogs_))->action();
    file->addActions({openFilter_, export_, saveOutput_, apply_});
    file->addSeparator();
    file->addAction(tr("&Quit"), tr("Ctrl+Q"), &window_, &QWidget::close);
}

void Commands::addTrainMenu() {
    RunController& training = workspace_.training();
    train_ = makeAction(*this,
                        {.name = "train",
                         .text = tr("&Train"),
                         .help = tr("Evolve a filter"),
                         .key = tr("Ctrl+Return")},
                        [this] { train(false); });
    train_->setIcon(buttonIcon("train", colours::window));
    continue_ = makeAction(*this,
                           {"continue", tr("&Continue training"),
                            tr("Train on from the filter that is shown"), "continue",
                            tr("Ctrl+Shift+Return")},
                           [this] { train(true); });
    continue_->setIconText(tr("Continue"));
    pause_ =
        makeAction(*this, {"pause", tr("&Pause"), tr("Pause or resume"), "pause", tr("Ctrl+P")},
                   [&training] { training.setPaused(!training.pauseRequested()); });
    stop_ = makeAction(
        *this,
        {"stop", tr("&Stop"), tr("End the run and keep the best filter so far"), "stop", tr("Esc")},
        [&training] { training.stop(); });
    fullSpeed_ = makeAction(*this, {"fullSpeed", tr("&Full speed"),
                                    tr("Do not slow the first generations for viewing"), "fast",
                                    tr("Ctrl+F")});
    fullSpeed_->setCheckable(true);
    connect(fullSpeed_, &QAction::toggled, &training, &RunController::setFullSpeed);
    benchmark_ =
        makeAction(*this, {.name = "benchmark", .text = tr("&Benchmark…"), .key = tr("Ctrl+B")},
                   [this] { benchmark(); });

    QMenu* menu = &Menus::named(window_, "Train");
    menu->addActions({train_, continue_, pause_, stop_});
    menu->addSeparator();
    menu->addAction(fullSpeed_);
    menu->addAction(tr("&Reset settings"), &form_, &SettingsForm::reset);
    menu->addSeparator();
    menu->addAction(benchmark_);
}

void Commands::addHelpMenu() {
    QMenu& help = Menus::named(window_, "Help");
    help.addAction(
        makeAction(*this, {.name = "shortcuts", .text = tr("&Keyboard shortcuts"), .key = tr("F1")},
                   [this] { showShortcuts(window_); }));
    help.addAction(tr("&About evofilter"), this, [this] {
        QMessageBox::about(&window_, tr("About evofilter"),
                           tr("<h3>evofilter %1</h3>"
                              "<p>Evolves the image filter that turns a source into a target.</p>"
                              "<p>Free software under the GNU GPL, version 3 or later.</p>")
                               .arg(EVOFILTER_VERSION));
    });
}

void Commands::addToolBar() {
    QToolBar& bar = *window_.addToolBar(tr("Commands"));
    bar.setMovable(false);
    bar.toggleViewAction()->setVisible(false);
    addButtons(bar, {openSource_, openTarget_, examples_});
    addStretch(bar);
    addButtons(bar, {train_, continue_, pause_, stop_, fullSpeed_});
    addStretch(bar);
    addButtons(bar, {apply_, saveOutput_, export_});

    // Room for the longer of its two texts, so that no button moves under the pointer.
    QWidget* pause = bar.widgetForAction(pause_);
    pause_->setText(tr("Resume"));
    pause->setMinimumWidth(pause->sizeHint().width());
}

void Commands::updateAvailability() {
    const PairModel& pair = workspace_.pair();
    const RunController& training = workspace_.training();
    swap_->setEnabled(pair.complete());
    const bool idle = training.phase() == Phase::Idle;
    train_->setEnabled(workspace_.canTrain());
    continue_->setEnabled(train_->isEnabled() && training.run() != nullptr);
    openFilter_->setEnabled(idle);
    benchmark_->setEnabled(idle);
    pause_->setEnabled(training.steerable());
    stop_->setEnabled(training.steerable());

    const bool resumes = training.steerable() && training.pauseRequested();
    if (const QString text = resumes ? tr("Res&ume") : tr("&Pause"); pause_->text() != text) {
        pause_->setText(text);
        pause_->setIcon(buttonIcon(resumes ? "train" : "pause"));
    }
    writers_->setEnabled(training.run() != nullptr);
    saveOutput_->setEnabled(!workspace_.outputSource().empty());
}

void Commands::browse(Role role) {
    dialogs_.openImage(role == Role::Source ? tr("Open the source") : tr("Open the target"),
                       [this, role](const QString& path) { workspace_.pair().open(role, path); });
}

void Commands::train(bool continues) {
    std::optional<Filter> from;
    if (continues) {
        from = workspace_.training().run()->filter;
        form_.showTyped(settingsNeededBy(*from));
    }
    if (const std::optional<Settings> settings = form_.read())
        workspace_.train(*settings, from);
    else
        workspace_.refuse(form_.problem());
}

void Commands::benchmark() {
    const std::optional<Settings> settings = form_.read();
    if (!settings) {
        workspace_.refuse(form_.problem());
        return;
    }
    if (benchmarkDialog_ == nullptr)
        benchmarkDialog_ =
            new BenchmarkDialog(workspace_.benchmark(), workspace_.saver().kept(), window_);
    benchmarkDialog_->openFor(settings->engine);
}

void Commands::exportFilter(const ExportFormat& format) {
    if (exportDialog_ == nullptr)
        exportDialog_ = new ExportDialog(window_, workspace_.saver());
    exportDialog_->openFor(workspace_.training().run()->file(), format);
}

void Commands::saveOutput() {
    const Run& run = *workspace_.training().run();
    const Image source = workspace_.outputSource();
    dialogs_.save(tr("Save the output"), FileDialogs::imageFilter(),
                  suggestedOutputName(run.filter, source), [this, source](const QString& path) {
                      workspace_.saver().saveOutput(workspace_.training().run()->filter, source,
                                                    path, workspace_.inputScale());
                  });
}

} // namespace evofilter::ui
