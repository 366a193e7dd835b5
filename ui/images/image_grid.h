// The four panes, all of one size: source and target above, output and error below.
#pragma once

#include "ui/images/inspection.h"
#include "ui/model/pair_model.h"
#include "ui/scenes/readings.h"

#include <QPointer>
#include <QWidget>

class QGridLayout;
class QToolButton;

namespace evofilter::ui {

class ColourBar;
class ImageBar;
class ImagePane;
class LabelBar;
class Labelling;
class Previewer;
class Workspace;

class ImageGrid : public QWidget {
    Q_OBJECT

public:
    explicit ImageGrid(Workspace& workspace);

    /// The role of the pane under the pointer, or else the one that is missing.
    [[nodiscard]] Role pasteRole() const;
    [[nodiscard]] ZoomModel& zoom() { return inspection_.zoom(); }
    [[nodiscard]] Inspection& inspection() { return inspection_; }

signals:
    void browseRequested(evofilter::ui::Role role);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makePanes();
    void addFillControls(Pane pane);
    void showContextMenu(Pane pane, QPoint position);
    void followPair();
    void followZoom();
    void showLayers();
    void showTitles(bool flipped);
    void addDigits();
    void addRegion(const Outline& region);
    /// Gives the pane the whole window, or takes that back if it has it.
    void toggleFill(Pane pane);
    [[nodiscard]] Pane paneInUse() const;

    PairModel& pair_;
    Previewer& previewer_;
    Labelling& labelling_;
    Inspection inspection_;
    Readings readings_;
    ImageBar* bar_;
    LabelBar* labelBar_;
    QWidget* confidence_ = nullptr;
    ColourBar* errorKey_;
    QGridLayout* grid_;
    PerPane<ImagePane*> panes_{};
    PerPane<QToolButton*> fillButtons_{};
    std::optional<Pane> filling_;
    /// What has made way for that pane.
    QList<QPointer<QWidget>> hidden_;
};

} // namespace evofilter::ui
