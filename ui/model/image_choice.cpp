// Names of images that end in a choice in brackets, such as "cells.tif[page=3]".
#include "ui/model/image_choice.h"

#include "core/formats/image_folder.h"
#include "ui/support/text.h"

#include <QFile>

namespace evofilter::ui {

QString pathOf(const ImageName& name) {
    QStringList words;
    if (!name.part.empty())
        words << toQt(name.part);
    if (name.page > 0)
        words << QStringLiteral("page=%1").arg(name.page);
    if (name.band > 0)
        words << QStringLiteral("band=%1").arg(name.band);
    if (name.alphaIsBand)
        words << QStringLiteral("alpha=band");
    const QString file = QFile::decodeName(name.file.c_str());
    return words.isEmpty() ? file : QString(file + '[' + words.join(',') + ']');
}

bool showSamePicture(const QString& one, const QString& other) {
    const ImageName a = parseImageName(toPath(one));
    const ImageName b = parseImageName(toPath(other));
    return a.file == b.file && a.part == b.part && std::max(a.page, 1) == std::max(b.page, 1);
}

QString stemOf(const Image& image) {
    return toQt(plainName(image.name).stem().string());
}

} // namespace evofilter::ui
