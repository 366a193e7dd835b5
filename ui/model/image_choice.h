// Names of images that end in a choice in brackets, such as "cells.tif[page=3]".
#pragma once

#include "core/formats/image_name.h"
#include "core/image/image.h"

#include <QString>

namespace evofilter::ui {

/// The way back from parseImageName. It goes by the part, page, band and alpha, not by `choice`.
QString pathOf(const ImageName& name);

/// Whether the two name the same page of the same part of a file, whichever of its bands.
bool showSamePicture(const QString& one, const QString& other);

/// The name of the image's file, without its folders, extension and choice.
QString stemOf(const Image& image);

} // namespace evofilter::ui
