// The zoom and pan that all panes share.
#pragma once

#include <QObject>
#include <QRectF>

namespace evofilter::ui {

/// Screen lengths are in device pixels, so that at 100% one pixel of the image is one of the
/// screen. What the user chose is kept through any change of the image or the room, and only read
/// within their limits.
class ZoomModel : public QObject {
    Q_OBJECT

public:
    void setImageSize(QSize size);
    void setRoom(QSize room);

    void fit();
    /// Keeps in place the point that lies `anchor` from the middle of the room.
    void setScale(double scale, QPointF anchor = {});
    /// To the next power of two, up for 1 and down for -1.
    void step(int direction);
    void panBy(QPointF distance);

    [[nodiscard]] QSize imageSize() const { return image_; }
    [[nodiscard]] bool fitted() const { return fitted_; }
    [[nodiscard]] double scale() const;
    /// The point of the image in the middle of the room.
    [[nodiscard]] QPointF centre() const;
    /// In the image's coordinates. It may reach beyond the image.
    [[nodiscard]] QRectF visible() const;

signals:
    void changed();

private:
    [[nodiscard]] double fittingScale() const;
    [[nodiscard]] double allowed(double scale) const;

    QSize image_{0, 0};
    QSize room_{1, 1};
    bool fitted_ = true;
    double scale_ = 1;
    QPointF centre_;
};

} // namespace evofilter::ui
