// What a drop or the clipboard offers: files, or a picture.
#pragma once

#include "core/image/image.h"

#include <QStringList>

#include <functional>

class QMimeData;

namespace evofilter::ui {

bool holdsPicture(const QMimeData& data);

/// The files that a file manager offers, or paths that were copied as text.
QStringList filesIn(const QMimeData& data);

inline bool offersImages(const QMimeData& data) {
    return holdsPicture(data) || !filesIn(data).isEmpty();
}

/// Takes a PNG as bytes, which leaves its decoding to the loading thread.
std::function<Image()> pictureReader(const QMimeData& data);

} // namespace evofilter::ui
