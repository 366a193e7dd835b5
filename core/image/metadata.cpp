// What an image's file says beside its samples.
#include "core/image/metadata.h"

#include "core/base/text.h"
#include "core/image/context.h"
#include "core/image/pages.h"

#include <opencv2/core.hpp>

namespace evofilter {

Georeference Georeference::from(cv::Point origin) const {
    Georeference part = *this;
    if (auto& t = part.transform) {
        (*t)[0] += origin.x * (*t)[1] + origin.y * (*t)[2];
        (*t)[3] += origin.x * (*t)[4] + origin.y * (*t)[5];
    }
    for (ControlPoint& point : part.controlPoints)
        point.pixel -= cv::Point2d(origin);
    for (std::string& line : part.cameraModel) {
        for (const auto& [key, shift] : {std::pair{"SAMP_OFF=", origin.x}, {"LINE_OFF=", origin.y}})
            if (shift != 0 && line.starts_with(key))
                line = fmt::format(
                    "{}{}", key,
                    parseNumber<double>(line.substr(line.find('=') + 1)).value_or(0) - shift);
    }
    return part;
}

const Metadata& metadataOf(const Image& image) {
    static const Metadata none;
    return image.metadata ? *image.metadata : none;
}

Image withMetadata(Image image, Metadata metadata) {
    image.metadata = std::make_shared<const Metadata>(std::move(metadata));
    return image;
}

const Context& contextOf(const Image& image) {
    static const Context none;
    return metadataOf(image).context ? *metadataOf(image).context : none;
}

Image withContext(Image image, Context context) {
    return withEditedMetadata(std::move(image), [&](Metadata& metadata) {
        metadata.context = std::make_shared<const Context>(std::move(context));
    });
}

Metadata placeOf(const Image& image, cv::Point origin) {
    const Metadata& given = metadataOf(image);
    return {.georeference = given.georeference.from(origin),
            .context = given.context,
            .origin = given.origin + origin,
            .rows = given.rows};
}

Image inRowOrder(Image image, RowOrder rows) {
    return opposed(metadataOf(image).rows, rows) ? upsideDown(image, rows) : std::move(image);
}

Image upsideDown(const Image& image, RowOrder rows) {
    return withEachPage(image, [&](Image page) {
        for (cv::Mat& plane : page.planes)
            cv::flip(std::exchange(plane, cv::Mat()), plane, 0);
        if (!page.alpha.empty())
            cv::flip(std::exchange(page.alpha, cv::Mat()), page.alpha, 0);
        return withEditedMetadata(std::move(page), [&](Metadata& own) { own.rows = rows; });
    });
}

double whiteOf(const Image& image) {
    const int declared = metadataOf(image).declaredWhite;
    return declared > 0 ? declared : nominalScale(image.depth());
}

ValueRange rangeOf(const Image& image) {
    ValueRange range = nominalRange(image.depth());
    if (range.clips())
        range.scale = range.high = whiteOf(image);
    return range;
}

std::string readingNote(const Image& image) {
    const std::string& note = metadataOf(image).note;
    return note.empty() ? note : fmt::format("'{}' {}", image.name, note);
}

void requireGreyOrColour(const Image& image, std::string_view use) {
    if (image.multiband())
        throw Error("'{}' has {} bands. Only a grey or colour image can be {}.", image.name,
                    image.channels(), use);
}

} // namespace evofilter
