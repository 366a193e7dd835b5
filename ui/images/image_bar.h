// The row above the panes, and their keys: zoom, comparison, regions and display ranges.
#pragma once

#include <QToolBar>

class QLabel;

namespace evofilter::ui {

class Inspection;
class PairModel;
class Previewer;
struct ActionLabel;

class ImageBar : public QToolBar {
    Q_OBJECT

public:
    ImageBar(Inspection& inspection, PairModel& pair, Previewer& previewer);

    [[nodiscard]] bool flipped() const;
    [[nodiscard]] bool split() const;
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
    /// For the View menu. With a short text, it also gets a button.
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
    QAction* undoRegion_ = nullptr;
    QList<QAction*> needImage_;
    QList<QAction*> needOutput_;
};

} // namespace evofilter::ui
