// Runs a filter over a folder of images, with progress and a way to stop.
#pragma once

#include "core/filter/filter.h"
#include "ui/file_dialogs.h"
#include "ui/support/job_queue.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;

namespace evofilter {
struct ApplyOutcome;
}

namespace evofilter::ui {

class MessageBar;

class BatchDialog : public QDialog {
    Q_OBJECT

public:
    explicit BatchDialog(QWidget& window);

    void openFor(const Filter& filter);

private:
    QLineEdit* addFolderRow(QFormLayout& form, const char* name, const QString& label,
                            const QString& help);
    void start();
    void count(const ApplyOutcome& outcome, int total);
    void finish();
    void setRunning(bool running);

    Filter filter_;
    MessageBar* messages_;
    QLineEdit* inputs_ = nullptr;
    QLineEdit* outputs_ = nullptr;
    QComboBox* format_;
    /// For a classifier.
    QComboBox* content_;
    QFormLayout* form_;
    QProgressBar* progress_;
    QPlainTextEdit* log_;
    QAction* run_ = nullptr;
    QAction* stop_ = nullptr;
    int written_ = 0;
    int failed_ = 0;
    FileDialogs dialogs_{*this};
    /// Ends a batch but, unlike cancelling its job, still hears what was done.
    std::stop_source stopping_;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui
