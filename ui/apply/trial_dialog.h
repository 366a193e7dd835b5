// Shows a filter on another image at once, beside that image, and saves the result.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"
#include "ui/model/saver.h"
#include "ui/scenes/class_looks.h"
#include "ui/widgets/file_dialogs.h"

#include <QDialog>

namespace evofilter::ui {

class MessageBar;
class PictureCard;

class TrialDialog : public QDialog {
    Q_OBJECT

public:
    TrialDialog(KeptFiles kept, QWidget& window);

    /// `looks` has one for each class of a classifier.
    void tryOn(const Filter& filter, const ClassLooks& looks, const QString& path,
               const InputScale& scale);

private:
    void save();

    Filter filter_;
    ClassLooks looks_;
    InputScale scale_;
    Image input_;
    MessageBar* messages_;
    PictureCard* before_;
    PictureCard* after_;
    QAction* save_ = nullptr;
    FileDialogs dialogs_{*this};
    Saver saver_;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui
