// A program as a tree. It fits the view until the user zooms.
#pragma once

#include "core/program/program.h"

#include <QGraphicsView>

namespace evofilter::ui {

class TreeView : public QGraphicsView {
    Q_OBJECT

public:
    TreeView();

    /// May be empty. `channels` names c1, c2 and so on.
    void setProgram(const Program& program, const QStringList& channels = {});
    [[nodiscard]] const Program& program() const { return program_; }
    /// In the viewport.
    [[nodiscard]] QRect placeOf(std::size_t node) const;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void draw();
    [[nodiscard]] double fittingScale() const;
    /// Keeps what is at `pivot` in place. At the fitting scale or below, the tree fits again.
    void zoomTo(double scale, QPoint pivot = {});
    void toggleZoom(QPoint pivot);

    Program program_;
    QStringList channels_;
    std::vector<QRectF> boxes_;
    bool zoomed_ = false;
};

} // namespace evofilter::ui
