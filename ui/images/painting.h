// Paints a layer, and the marks that go over it. `toView` takes the image's coordinates to the
// widget's.
#pragma once

#include "ui/images/inspection.h"
#include "ui/scenes/picture.h"

class QPainter;

namespace evofilter::ui {

/// Only within `area` of the widget. Pixels that have room for their values show them.
void paintLayer(QPainter& painter, const QTransform& toView, const QRect& area, const Layer& layer,
                bool signedValues);

void paintOutline(QPainter& painter, const QTransform& toView, const Outline& outline);

void paintStroke(QPainter& painter, const QTransform& toView, const WetStroke& stroke);

/// A ring as wide as the brush, around the pixel.
void paintBrush(QPainter& painter, const QTransform& toView, const WetStroke& brush, QPoint pixel);

/// A frame around the pixel, or a small one around its place.
void paintPixelMark(QPainter& painter, const QTransform& toView, QPoint pixel);

void paintDivider(QPainter& painter, int x, int height);

/// Text on a dark ground, which can be read over any picture.
void paintTag(QPainter& painter, const QRect& within, Qt::Alignment place, const QString& text);

} // namespace evofilter::ui
