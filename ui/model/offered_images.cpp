// What a drop or the clipboard offers: files, or a picture.
#include "ui/model/offered_images.h"

#include "ui/support/qt_image.h"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace evofilter::ui {

bool holdsPicture(const QMimeData& data) {
    return data.hasImage() || data.hasFormat(QStringLiteral("image/png"));
}

QStringList filesIn(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            files.append(url.toLocalFile());
    }
    if (!files.isEmpty() || holdsPicture(data))
        return files;
    for (const QString& line : data.text().split('\n')) {
        if (QDir::isAbsolutePath(line.trimmed()))
            files.append(line.trimmed());
    }
    return files;
}

std::function<Image()> pictureReader(const QMimeData& data) {
    constexpr const char* name = "pasted image";
    if (const QByteArray png = data.data(QStringLiteral("image/png")); !png.isEmpty())
        return [png] { return fromQImage(QImage::fromData(png), name); };
    return [picture = data.imageData().value<QImage>()] { return fromQImage(picture, name); };
}

} // namespace evofilter::ui
