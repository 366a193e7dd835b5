// The Benchmark dialog: a form, two plots and a table around the workspace's benchmark runner.
#include "ui/benchmark/benchmark_dialog.h"

#include "core/base/error.h"
#include "core/benchmark/results.h"
#include "ui/benchmark/result_table.h"
#include "ui/benchmark/sweep_form.h"
#include "ui/benchmark/sweep_plot.h"
#include "ui/model/benchmark_runner.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/message_bar.h"

#include <QGridLayout>
#include <QProgressBar>
#include <QScreen>
#include <QToolBar>

namespace evofilter::ui {
namespace {

constexpr QSize preferredSize(1240, 820);

QString statusOf(const BenchmarkRunner& runner) {
    const auto done = static_cast<int>(runner.results().size());
    if (runner.running())
        return BenchmarkDialog::tr("Measuring: %1 of %2 done.").arg(done).arg(runner.total());
    if (runner.total() == 0)
        return BenchmarkDialog::tr(
            "Run times each method as it scores a generation of random "
            "filters on random pixels, and checks it against the reference.");
    if (done < runner.total())
        return BenchmarkDialog::tr("Stopped after %1 of %2 measurements.")
            .arg(done)
            .arg(runner.total());
    return BenchmarkDialog::tr("Done. Every result agrees with the reference.");
}

} // namespace

BenchmarkDialog::BenchmarkDialog(BenchmarkRunner& runner, KeptFiles kept, QWidget& window)
    : QDialog(&window),
      runner_(runner),
      saver_(std::move(kept)),
      messages_(new MessageBar),
      form_(new SweepForm),
      plots_{new SweepPlot(SweepPlot::Figure::Time), new SweepPlot(SweepPlot::Figure::SpeedUp)},
      table_(new ResultTable),
      progress_(new QProgressBar) {
    auto* grid = new QGridLayout(this);
    grid->setMenuBar(makeToolBar());
    grid->setContentsMargins(cardGap, cardGap / 2, cardGap, cardGap);
    grid->setSpacing(cardGap);
    grid->addWidget(messages_, 0, 0, 1, 3);
    grid->addWidget(form_, 1, 0, 2, 1);
    grid->addWidget(plots_[0], 1, 1);
    grid->addWidget(plots_[1], 1, 2);
    grid->addWidget(table_, 2, 1, 1, 2);
    grid->setRowStretch(1, 5);
    grid->setRowStretch(2, 4);
    for (SweepPlot* plot : plots_)
        plot->prepare(form_->sweep(), form_->variable());

    connect(&runner, &BenchmarkRunner::changed, this, &BenchmarkDialog::refresh);
    connect(&runner, &BenchmarkRunner::failed, messages_, &MessageBar::showError);
    connect(&runner, &BenchmarkRunner::gpuChecked, this, [this](const QString& problem) {
        checkingGpu_ = false;
        form_->setGpuProblem(problem);
        refresh();
    });
    connect(&saver_, &Saver::started, messages_, &MessageBar::dismiss);
    connect(&saver_, &Saver::saved, messages_, &MessageBar::showNotice);
    connect(&saver_, &Saver::failed, messages_, &MessageBar::showError);
    connect(this, &QDialog::finished, &runner, &BenchmarkRunner::stop);

    form_->setGpuProblem({});
    table_->setFocus();
    setWindowTitle(tr("Benchmark"));
    resize(preferredSize.boundedTo(screen()->availableSize() - roomForFrame));
}

QToolBar* BenchmarkDialog::makeToolBar() {
    run_ = makeAction(
        *this, {"runBenchmark", tr("Run"), tr("Time the methods"), nullptr, tr("Ctrl+Return")},
        [this] { start(); });
    run_->setIcon(buttonIcon("train", colours::window));
    stop_ = makeAction(
        *this, {"stopBenchmark", tr("Stop"), tr("Stop, and keep the results so far"), "stop"},
        [this] { runner_.stop(); });
    exports_ = {makeAction(*this,
                           {"exportCsv", tr("Export CSV…"),
                            tr("Save the results for a spreadsheet"), "export"},
                           [this] { exportAs("csv", formatResultsCsv(runner_.results())); }),
                makeAction(*this,
                           {"exportJson", tr("Export JSON…"),
                            tr("Save the results as the command line prints them"), "export"},
                           [this] {
                               exportAs("json", formatResultsJson(Task::Score, runner_.results()));
                           })};
    progress_->setTextVisible(false);
    progress_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    auto* bar = new QToolBar;
    addButtons(*bar, {run_, stop_});
    bar->addWidget(progress_);
    addButtons(*bar, {exports_[0], exports_[1]});
    return bar;
}

void BenchmarkDialog::openFor(const EngineSettings& machine) {
    machine_ = machine;
    checkingGpu_ = true;
    runner_.checkGpu(machine.gpu);
    refresh();
    open();
}

void BenchmarkDialog::start() {
    messages_->dismiss();
    try {
        const Sweep sweep = form_->sweep();
        runner_.start(sweep, form_->methods(machine_));
        table_->prepare(sweep.model);
        for (SweepPlot* plot : plots_)
            plot->prepare(sweep, form_->variable());
    } catch (const Error& error) {
        messages_->showError(toQt(error.what()));
    }
}

void BenchmarkDialog::refresh() {
    const std::vector<Measurement>& results = runner_.results();
    for (SweepPlot* plot : plots_)
        plot->showResults(results);
    table_->showResults(results);
    progress_->setRange(0, std::max(1, runner_.total()));
    progress_->setValue(static_cast<int>(results.size()));
    messages_->setGuidance({checkingGpu_ ? tr("Looking for a GPU…") : statusOf(runner_)});

    run_->setEnabled(!runner_.running() && !checkingGpu_);
    stop_->setEnabled(runner_.running());
    for (QAction* action : exports_)
        action->setEnabled(!runner_.running() && !results.empty());
}

void BenchmarkDialog::exportAs(const QString& extension, const std::string& text) {
    dialogs_.save(tr("Export the results"), extension.toUpper() + " (*." + extension + ")",
                  "benchmark." + extension,
                  [this, text](const QString& path) { saver_.saveText(text, path); });
}

} // namespace evofilter::ui
