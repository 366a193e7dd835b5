// The zoom and pan that all panes share.
#include "ui/images/zoom_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace evofilter::ui {
namespace {

constexpr double largestScale = 256;

/// An image stays against the edges of the room, or in its middle if it is the smaller.
double keptInRoom(double centre, double image, double room) {
    return room >= image ? image / 2 : std::clamp(centre, room / 2, image - room / 2);
}

} // namespace

void ZoomModel::setImageSize(QSize size) {
    if (std::exchange(image_, size) != size)
        emit changed();
}

void ZoomModel::setRoom(QSize room) {
    if (!room.isEmpty() && std::exchange(room_, room) != room)
        emit changed();
}

void ZoomModel::fit() {
    fitted_ = true;
    emit changed();
}

void ZoomModel::setScale(double scale, QPointF anchor) {
    const QPointF point = centre() + anchor / this->scale();
    scale_ = allowed(scale);
    centre_ = point - anchor / scale_;
    fitted_ = scale_ == fittingScale() && scale_ != 1;
    emit changed();
}

void ZoomModel::step(int direction) {
    const double power = std::log2(scale()) + 0.2 * direction;
    setScale(std::exp2(direction > 0 ? std::ceil(power) : std::floor(power)));
}

void ZoomModel::panBy(QPointF distance) {
    centre_ = centre() - distance / scale();
    emit changed();
}

double ZoomModel::scale() const {
    return fitted_ ? fittingScale() : allowed(scale_);
}

QPointF ZoomModel::centre() const {
    if (fitted_)
        return QRectF({}, image_).center();
    const QSizeF room = QSizeF(room_) / scale();
    return {keptInRoom(centre_.x(), image_.width(), room.width()),
            keptInRoom(centre_.y(), image_.height(), room.height())};
}

QRectF ZoomModel::visible() const {
    QRectF area({}, QSizeF(room_) / scale());
    area.moveCenter(centre());
    return area;
}

double ZoomModel::fittingScale() const {
    if (image_.isEmpty())
        return 1;
    return std::min(static_cast<double>(room_.width()) / image_.width(),
                    static_cast<double>(room_.height()) / image_.height());
}

double ZoomModel::allowed(double scale) const {
    return std::clamp(scale, std::min(1.0, fittingScale()), std::max(largestScale, fittingScale()));
}

} // namespace evofilter::ui
