// The row above the panes while there are labels, and its keys: brush, classes and overlay.
#pragma once

#include "ui/images/inspection.h"
#include "ui/widgets/file_dialogs.h"

#include <QToolBar>

class QComboBox;
class QSlider;

namespace evofilter::ui {

class Labelling;
class Workspace;
struct ActionLabel;

class LabelBar : public QToolBar {
    Q_OBJECT

public:
    LabelBar(Inspection& inspection, Workspace& workspace);

    /// Gives it to the current pair, in the current class unless it is the eraser's.
    void addStroke(const WetStroke& stroke);
    /// For a button on the prediction.
    [[nodiscard]] QAction* confidenceSwitch() const { return confidence_; }

private:
    /// For the Labels menu.
    QAction* command(ActionLabel label, const std::function<void()>& run = {});
    QSlider* addSlider(const char* name, const QString& label, const QString& help, int most);
    void addBrush();
    void addClasses();
    void addOverlay();
    void showClasses();
    void refresh();
    void rename();
    void recolour();
    void saveLabels();
    void saveConfidence();

    Inspection& inspection_;
    Workspace& workspace_;
    Labelling& labelling_;
    FileDialogs dialogs_{*this};
    QComboBox* classes_ = nullptr;
    QAction* add_ = nullptr;
    QAction* confidence_ = nullptr;
    QAction* clear_ = nullptr;
    QAction* saveLabels_ = nullptr;
    QList<QAction*> all_;
    QList<QAction*> needClassifier_;
    /// There is a source with no labels yet.
    bool blank_ = false;
    /// In percent, to come back to once the overlay has been hidden.
    int shownOpacity_ = 0;
};

} // namespace evofilter::ui
