// Shows an image at the shared zoom, and takes the pointer's part in it: pan, zoom, regions, brush.
#pragma once

#include "ui/images/inspection.h"
#include "ui/scenes/picture.h"

#include <QIcon>
#include <QWidget>

namespace evofilter::ui {

class ImageView : public QWidget {
    Q_OBJECT

public:
    struct Overlay {
        Layer layer{};
        /// Whatever the shared opacity is.
        bool solid = false;
    };

    struct Side {
        Layer layer{};
        QString name{};
        /// The values under the pointer.
        QString reading{};
        /// From the lowest up.
        QList<Overlay> overlays{};
        /// Dims the layer, so that the overlays stand out.
        bool faint = false;
    };

    explicit ImageView(Inspection& inspection);

    /// With a second side, the view is split by a divider that can be dragged.
    void setSides(const Side& first, const std::optional<Side>& second = {});
    /// Of the first side: the part that is on screen, with a margin.
    [[nodiscard]] const QImage& picture() const { return first_.layer.detail.colours; }
    /// The same of its lowest overlay; null if there is none.
    [[nodiscard]] QImage overlay() const { return first_.overlays.value(0).layer.detail.colours; }
    [[nodiscard]] const QString& reading() const { return first_.reading; }
    void setSignedValues(bool on) { signedValues_ = on; }

    /// Shown while there is no picture. With an icon, it is framed as a place to drop on.
    void setPlaceholder(const QString& text, const QIcon& icon = {});
    [[nodiscard]] const QString& placeholder() const { return placeholder_; }

    /// Written over the picture.
    void setNote(const QString& note);
    [[nodiscard]] const QString& note() const { return note_; }

    /// From the image's coordinates to the widget's.
    [[nodiscard]] QTransform toView() const;
    [[nodiscard]] QPoint pixelAt(QPointF position) const;

    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 44}; }

signals:
    /// While there is no picture.
    void clicked();
    void doubleClicked();
    void regionDrawn(const evofilter::ui::Outline& region);
    void strokePainted(const evofilter::ui::WetStroke& stroke);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Pan, Divider, TrainOn, LeaveOut, Paint };

    void paintSides(QPainter& painter) const;
    void paintSide(QPainter& painter, const QRect& area, const Side& side) const;
    void paintPlaceholder(QPainter& painter) const;
    void announceRoom();
    void followPointer(QPointF position);
    void extendStroke(QPoint pixel);
    void updateCursor();
    [[nodiscard]] Drag dragFor(const QMouseEvent& press) const;
    [[nodiscard]] bool onDivider(QPointF position) const;
    [[nodiscard]] int dividerX() const { return qRound(divider_ * width()); }
    [[nodiscard]] QRect imageRect() const { return {{}, inspection_.zoom().imageSize()}; }

    Inspection& inspection_;
    Side first_;
    std::optional<Side> second_;
    /// As a share of the width.
    double divider_ = 0.5;
    bool signedValues_ = false;
    QString placeholder_;
    QString note_;
    QIcon icon_;
    /// The device pixel ratio that the room was last announced for.
    double ratio_ = 0;
    Drag drag_ = Drag::None;
    QPointF pressed_;
    QPoint pressedPixel_;
    /// Empty while the pointer is elsewhere.
    std::optional<QPointF> pointer_;
};

} // namespace evofilter::ui
