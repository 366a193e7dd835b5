// Runs a filter over a folder of images, with progress and a way to stop.
#pragma once

#include "core/batch/plan.h"
#include "ui/model/saver.h"
#include "ui/widgets/file_dialogs.h"

#include <QDialog>

class QCheckBox;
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
    BatchDialog(KeptFiles kept, QWidget& window);

    /// `asIs` is the window's setting, which the user can change here for this folder.
    void openFor(const Filter& filter, bool asIs);

private:
    QLineEdit* addFolderRow(QFormLayout& form, const char* name, const QString& label,
                            const QString& help);
    void addScaleRows();
    void start();
    void run(const ApplyOptions& options);
    void askAbout(const std::vector<std::string>& existing, const ApplyOptions& options);
    void count(const ApplyOutcome& outcome, int total);
    void finish(int total);
    void setRunning(bool running);

    KeptFiles kept_;
    Filter filter_;
    MessageBar* messages_;
    QLineEdit* inputs_ = nullptr;
    QLineEdit* outputs_ = nullptr;
    QComboBox* format_;
    /// For a classifier.
    QComboBox* content_;
    QLineEdit* range_ = nullptr;
    QCheckBox* asIs_ = nullptr;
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
