// Shows the filter in each export format, or why a format cannot hold it, to be copied or saved.
#pragma once

#include "core/export/export.h"
#include "ui/support/job_queue.h"
#include "ui/widgets/file_dialogs.h"

#include <QDialog>
#include <QImage>

class QLabel;
class QListWidget;
class QPlainTextEdit;
class QStackedWidget;

namespace evofilter::ui {

class Card;
class MessageBar;
class Saver;

class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget& window, Saver& saver);

    void openFor(const FilterFile& file, const ExportFormat& format);

private:
    struct Preview {
        Exported exported{};
        QImage picture{};
        /// Empty if the format can hold the filter.
        QString refusal{};
    };

    static Preview previewOf(const ExportFormat& format, const FilterFile& file);
    void addPages();
    void prepare(const FilterFile& file, int row);
    [[nodiscard]] const ExportFormat& format() const;
    /// Null while it is being made.
    [[nodiscard]] const Preview* preview() const;
    void refresh();
    void showContent(const Preview& preview);
    void showInstead(const QString& words);
    void copy();
    void save();

    Saver& saver_;
    FileDialogs dialogs_{*this};
    /// One for each format.
    std::vector<std::optional<Preview>> previews_;
    QListWidget* formats_;
    MessageBar* messages_;
    Card* card_;
    QStackedWidget* pages_;
    QPlainTextEdit* text_;
    QLabel* picture_;
    QLabel* instead_;
    QAction* copy_ = nullptr;
    QAction* save_ = nullptr;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui
