// The row above the panes, and their keys: zoom, comparison, regions and display ranges.
#pragma once

#include "ui/images/inspection.h"

#include <QToolBar>

class QLabel;

namespace evofilter::ui {

class PairModel;
class Previewer;
struct ActionLabel;

/// Compact, for a row above the panes.
void styleAsPaneBar(QToolBar& bar);

/// The action takes up the tool or lays it down, and is checked while it is in hand.
void bindTool(QAction& action, Tool tool, Inspection& inspection);

class ImageBar : public QToolBar {
    Q_OBJECT

public:
    ImageBar(Inspection& inspection, PairModel& pair, Previewer& previewer);

    [[nodiscard]] bool flipped() const;
    [[nodiscard]] bool split() const;
    /// Whether the next run learns labels. The caller keeps it true.
    [[nodiscard]] QAction& labelsSwitch() const { return *labels_; }
    /// For a pane's context menu.
    [[nodiscard]] QList<QAction*> contextActions() const {
        return {fit_, actualSize_, undoRegion_};
    }

signals:
    void comparisonChanged();

protected:
    /// Ends a flip when its key is let go.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// For the View menu, unless it names another. With a short text, it also gets a button.
    QAction* command(ActionLabel label, const QString& buttonText,
                     const std::function<void()>& run = {});
    void addZoom();
    void addComparison();
    void addRegionTools();
    void addRanges();
    void scaleRanges(double factor);
    void scaleErrorLimit(double factor);
    void refresh();

    Inspection& inspection_;
    PairModel& pair_;
    Previewer& previewer_;
    QLabel* percent_ = nullptr;
    QAction* fit_ = nullptr;
    QAction* actualSize_ = nullptr;
    QAction* flip_ = nullptr;
    QAction* split_ = nullptr;
    QAction* labels_ = nullptr;
    QAction* undoRegion_ = nullptr;
    QList<QAction*> needImage_;
    QList<QAction*> needOutput_;
};

} // namespace evofilter::ui
