// Runs a filter over a folder of images, with progress and a way to stop.
#include "ui/apply/batch_dialog.h"

#include "core/batch/batch.h"
#include "core/formats/image_file.h"
#include "core/formats/image_folder.h"
#include "ui/support/question.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/card.h"
#include "ui/widgets/message_bar.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QToolBar>
#include <QToolButton>

namespace evofilter::ui {

BatchDialog::BatchDialog(KeptFiles kept, QWidget& window)
    : QDialog(&window),
      kept_(std::move(kept)),
      messages_(new MessageBar),
      format_(new QComboBox),
      content_(new QComboBox),
      form_(new QFormLayout),
      progress_(new QProgressBar),
      log_(new QPlainTextEdit) {
    auto* folders = new Card(tr("Folders"));
    folders->body().addLayout(form_);
    inputs_ = addFolderRow(*form_, "batchInputs", tr("Images"),
                           tr("The folder whose images are filtered"));
    outputs_ =
        addFolderRow(*form_, "batchOutputs", tr("Results"),
                     tr("Where each result gets its image's name. It is made if it is missing"));
    connect(inputs_, &QLineEdit::textChanged, this, [this](const QString& folder) {
        outputs_->setPlaceholderText(folder.isEmpty() ? "" : QDir(folder).filePath("filtered"));
    });
    format_->setObjectName("batchFormat");
    format_->setToolTip(tr("The file format of the results"));
    format_->addItem(tr("As each image"));
    for (const std::string& extension : imageExtensions())
        format_->addItem(toQt(extension), toQt(extension));
    form_->addRow(tr("Format"), format_);
    content_->setObjectName("batchContent");
    content_->setToolTip(tr("A map of classes, or a float band for each class"));
    content_->addItems({tr("The class of each pixel"), tr("The confidence in each class")});
    connect(content_, &QComboBox::currentIndexChanged, this, [this](int index) {
        format_->setItemText(0, index == 0 ? tr("As each image") : tr("Float TIFF"));
    });
    form_->addRow(tr("Write"), content_);
    addScaleRows();

    auto* problems = new Card(tr("Problems and notes"));
    log_->setObjectName("batchLog");
    log_->setAccessibleName(tr("Problems and notes"));
    log_->setToolTip(tr("The files that could not be filtered, and what had to be converted"));
    log_->setReadOnly(true);
    log_->setFrameShape(QFrame::NoFrame);
    problems->body().addWidget(log_);

    run_ = makeAction(*this,
                      {"runBatch", tr("Apply"), tr("Filter every image in the folder"), "train",
                       tr("Ctrl+Return")},
                      [this] { start(); });
    stop_ = makeAction(*this,
                       {"stopBatch", tr("Stop"), tr("Stop, and keep the results so far"), "stop"},
                       [this] { stopping_.request_stop(); });
    progress_->setTextVisible(false);
    progress_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* bar = new QToolBar;
    addButtons(*bar, {run_, stop_});
    bar->addWidget(progress_);

    auto* column = new QVBoxLayout(this);
    column->setMenuBar(bar);
    column->setContentsMargins(cardGap, cardGap / 2, cardGap, cardGap);
    column->setSpacing(cardGap);
    column->addWidget(messages_);
    column->addWidget(folders);
    column->addWidget(problems, 1);

    connect(this, &QDialog::finished, stop_, &QAction::trigger);
    connect(&jobs_, &JobQueue::failed, this, [this](const QString& problem) {
        setRunning(false);
        messages_->showError(problem);
    });
    setRunning(false);
    setWindowTitle(tr("Apply to a folder"));
    resize(720, 500);
}

QLineEdit* BatchDialog::addFolderRow(QFormLayout& form, const char* name, const QString& label,
                                     const QString& help) {
    auto* path = new QLineEdit;
    path->setObjectName(name);
    path->setAccessibleName(label);
    path->setToolTip(help);
    auto* browse = new QToolButton;
    browse->setDefaultAction(
        makeAction(*this, {"browseBatch", tr("Choose…"), help}, [this, path, label] {
            dialogs_.openFolder(label, [path](const QString& folder) { path->setText(folder); });
        }));
    auto* row = new QHBoxLayout;
    row->addWidget(path);
    row->addWidget(browse);
    form.addRow(label, row);
    return path;
}

// The labels have the flags in them, since those are what a refusal of an image names.
void BatchDialog::addScaleRows() {
    range_ = new QLineEdit;
    range_->setObjectName("batchRange");
    range_->setAccessibleName(tr("Input range"));
    range_->setToolTip(tr("The images' black and white, if they differ from the training images'"));
    range_->setPlaceholderText(tr("As in training, or such as 0,4095"));
    form_->addRow(tr("Input range (--input-range)"), range_);
    asIs_ = new QCheckBox;
    asIs_->setObjectName("batchAsIs");
    asIs_->setAccessibleName(tr("Values as they are"));
    asIs_->setToolTip(
        tr("Take values and bands as they are, even if they look like another scale"));
    form_->addRow(tr("Values as they are (--as-is)"), asIs_);
}

void BatchDialog::openFor(const Filter& filter, bool asIs) {
    asIs_->setChecked(asIs);
    if (std::exchange(filter_, filter) != filter)
        range_->clear();
    form_->setRowVisible(content_, !filter.classes.empty());
    if (filter.classes.empty())
        content_->setCurrentIndex(0);
    if (!jobs_.busy())
        messages_->setGuidance(
            {tr("Filters every image in a folder. It asks before it replaces any result.")});
    inputs_->setFocus();
    open();
}

void BatchDialog::start() {
    messages_->dismiss();
    if (!QDir(inputs_->text()).exists() || inputs_->text().isEmpty()) {
        messages_->showError(
            tr("Choose a folder of images: there is none at '%1'.").arg(inputs_->text()));
        return;
    }
    const QString results =
        outputs_->text().isEmpty() ? outputs_->placeholderText() : outputs_->text();
    // The slash keeps a folder such as "v1.2" from being taken for a file.
    ApplyOptions options{.inputs = {toPath(inputs_->text())},
                         .kept = kept_(),
                         .output = toPath(results + '/'),
                         .format = format_->currentData().toString().toStdString(),
                         .scores = content_->currentIndex() == 1,
                         .labels = depthOfMaps(filter_)};
    const QString problem = failureOf([&] {
        options.scale = {parseSampleRange("input-range", range_->text().toStdString()),
                         asIs_->isChecked()};
    });
    if (problem.isEmpty())
        run(options);
    else
        messages_->showError(problem);
}

void BatchDialog::run(const ApplyOptions& options) {
    struct Ending {
        int total = 0;
        /// If there are any, nothing was written.
        std::vector<std::string> existing{};
    };
    written_ = failed_ = 0;
    log_->clear();
    progress_->setValue(0);
    stopping_ = {};
    setRunning(true);
    jobs_.add(
        [this, options, filter = filter_, stopping = stopping_](const std::stop_token& cancelled) {
            const std::stop_callback link(cancelled,
                                          [&] { std::stop_source(stopping).request_stop(); });
            ApplyPlan plan;
            try {
                plan = planJobs(options);
            } catch (const OutputsExist& clash) {
                return Ending{.existing = clash.files};
            }
            for (const std::string& note : plan.notes)
                jobs_.post([this, note] { log_->appendPlainText(toQt(note)); });
            const auto total = static_cast<int>(plan.jobs.size());
            applyToFiles(filter, plan.jobs, stopping.get_token(), [&](const ApplyOutcome& outcome) {
                jobs_.post([this, outcome, total] { count(outcome, total); });
            });
            return Ending{.total = total};
        },
        [this, options](const Ending& ending) {
            setRunning(false);
            if (ending.existing.empty() || stopping_.stop_requested())
                finish(ending.total);
            else
                askAbout(ending.existing, options);
        });
}

void BatchDialog::askAbout(const std::vector<std::string>& existing, const ApplyOptions& options) {
    const auto runWith = [this, options](Existing choice) {
        ApplyOptions chosen = options;
        chosen.existing = choice;
        return [this, chosen] { run(chosen); };
    };
    std::vector<std::string> names;
    names.reserve(existing.size());
    for (const std::string& file : existing)
        names.push_back(fileName(file).toStdString());
    messages_->setGuidance({tr("Nothing has been written.")});
    ask(*this,
        existing.size() == 1 ? tr("A result would replace a file.")
                             : tr("The results would replace %1 files.").arg(existing.size()),
        tr("%1 already has %2.").arg(QDir::cleanPath(toQt(options.output)), toQt(someOf(names))),
        {{"skipExisting", tr("&Skip existing"), QMessageBox::AcceptRole, runWith(Existing::Skip)},
         {"overwriteExisting", tr("&Overwrite"), QMessageBox::DestructiveRole,
          runWith(Existing::Overwrite)},
         {"cancelBatch", tr("Cancel"), QMessageBox::RejectRole}});
}

void BatchDialog::count(const ApplyOutcome& outcome, int total) {
    written_ += outcome.written.empty() ? 0 : 1;
    failed_ += outcome.failure.empty() ? 0 : 1;
    if (!outcome.failure.empty())
        log_->appendPlainText(toQt(outcome.failure));
    for (const std::string& note : outcome.notes)
        log_->appendPlainText(toQt(note));
    progress_->setMaximum(total);
    progress_->setValue(written_ + failed_);
    messages_->setGuidance({tr("Filtering: %1 of %2 done.").arg(written_ + failed_).arg(total)});
}

void BatchDialog::finish(int total) {
    QString summary = total > 0 || stopping_.stop_requested()
                          ? tr("Wrote %1 of %2.").arg(written_).arg(total)
                          : tr("All results are there already.");
    if (written_ + failed_ < total)
        summary.prepend(tr("Stopped. "));
    if (failed_ > 0)
        summary += tr(" %1 failed; the reasons are below.").arg(failed_);
    messages_->setGuidance({summary, failed_ > 0});
}

void BatchDialog::setRunning(bool running) {
    run_->setEnabled(!running);
    stop_->setEnabled(running);
}

} // namespace evofilter::ui
