// The source and the target, and their loading. A load that fails leaves the old image in place.
#include "ui/model/pair_model.h"

#include "core/base/error.h"
#include "core/examples/examples.h"
#include "core/image/image_file.h"
#include "core/training/trainer.h"
#include "ui/support/qt_image.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QUrl>

#include <future>

namespace evofilter::ui {
namespace {

bool holdsPicture(const QMimeData& data) {
    return data.hasImage() || data.hasFormat(QStringLiteral("image/png"));
}

/// The files that a file manager offers, or paths that were copied as text.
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

/// Takes a PNG as bytes, which leaves its decoding to the loading thread.
std::function<Image()> pictureReader(const QMimeData& data) {
    constexpr const char* name = "pasted image";
    if (const QByteArray png = data.data(QStringLiteral("image/png")); !png.isEmpty())
        return [png] { return fromQImage(QImage::fromData(png), name); };
    return [picture = data.imageData().value<QImage>()] { return fromQImage(picture, name); };
}

bool sharePixels(const Image& a, const Image& b) {
    return !a.empty() && !b.empty() && a.planes.front().data == b.planes.front().data;
}

} // namespace

bool offersImages(const QMimeData& data) {
    return holdsPicture(data) || !filesIn(data).isEmpty();
}

PairModel::PairModel() {
    for (const Slot& each : slots_) {
        connect(&each.jobs, &JobQueue::failed, this, &PairModel::stateChanged);
        connect(&each.jobs, &JobQueue::failed, this, &PairModel::failed);
    }
}

void PairModel::open(Role role, const QString& path) {
    load(role, [file = toPath(path)] { return readImage(file); });
}

void PairModel::open(Role role, const QMimeData& data) {
    const QStringList files = filesIn(data);
    if (files.size() == 1) {
        open(role, files[0]);
    } else if (files.size() == 2) {
        open(Role::Source, files[0]);
        open(Role::Target, files[1]);
    } else if (!files.isEmpty()) {
        emit failed(
            tr("Those are %1 files. Give one image, or a source and a target.").arg(files.size()));
    } else if (holdsPicture(data)) {
        load(role, pictureReader(data));
    } else {
        emit failed(tr("The clipboard holds no image. Copy a picture or its file first."));
    }
}

void PairModel::open(const Example& example) {
    const std::shared_future drawn = std::async(std::launch::deferred, example.draw).share();
    load(Role::Source, [drawn] { return drawn.get().source; }, &example);
    load(Role::Target, [drawn] { return drawn.get().target; }, &example);
}

void PairModel::paste(Role role) {
    const QMimeData nothing;
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    open(role, data != nullptr ? *data : nothing);
}

void PairModel::swap() {
    std::swap(slot(Role::Source).content, slot(Role::Target).content);
    for (Slot& each : slots_)
        each.content.example = nullptr;
    emit imageChanged();
    emit stateChanged();
}

const Example* PairModel::example() const {
    const Example* source = slot(Role::Source).content.example;
    return source == slot(Role::Target).content.example ? source : nullptr;
}

bool PairModel::complete() const {
    return !loading() && !image(Role::Source).empty() && !image(Role::Target).empty();
}

QString PairModel::mismatch() const {
    try {
        if (complete())
            requireTrainable(pair());
    } catch (const Error& error) {
        return toQt(error.what());
    }
    return {};
}

bool PairModel::holds(const ImagePair& other) const {
    return sharePixels(other.source, image(Role::Source)) &&
           sharePixels(other.target, image(Role::Target));
}

Role PairModel::nextRole() const {
    const auto taken = [this](Role role) { return loading(role) || !image(role).empty(); };
    return taken(Role::Source) && !taken(Role::Target) ? Role::Target : Role::Source;
}

void PairModel::load(Role role, std::function<Image()> read, const Example* example) {
    JobQueue& jobs = slot(role).jobs;
    jobs.cancel();
    jobs.add(
        [read = std::move(read), example](const std::stop_token&) {
            const Image loaded = read();
            return Content{.image = loaded, .range = displayRange(loaded), .example = example};
        },
        [this, role](const Content& content) {
            slot(role).content = content;
            emit imageChanged();
            emit stateChanged();
        });
    emit loadStarted();
    emit stateChanged();
}

} // namespace evofilter::ui
