// What a camera says of a picture: how it must be turned, and the tags that an output keeps.
#include "core/formats/exif.h"

#include "core/formats/tiff_tags.h"

#include <exiv2/exiv2.hpp>
#include <opencv2/core.hpp>

#include <mutex>

namespace evofilter {
namespace {

/// Exiv2 keeps state of its own, and prints its warnings.
std::unique_lock<std::mutex> lockExiv2() {
    static std::mutex mutex;
    std::unique_lock lock(mutex);
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    return lock;
}

const Exiv2::byte* dataOf(std::string_view text) {
    return reinterpret_cast<const Exiv2::byte*>(text.data());
}

/// Whether it tells of the picture, and not of the samples in one file or of a preview.
bool outlivesItsFile(const Exiv2::Exifdatum& tag) {
    constexpr std::array ofThePicture{"Make",      "Model",      "DateTime", "Artist",
                                      "Copyright", "Rating",     "XPTitle",  "XPComment",
                                      "XPAuthor",  "XPKeywords", "XPSubject"};
    const std::string name = tag.tagName();
    if (name == "ImageDescription") // which ImageJ, OME and others fill with the file's layout
        return std::ranges::none_of(
            std::array{"ImageJ=", "SCIFIO=", "{", "<"},
            [text = tag.toString()](const char* start) { return text.starts_with(start); });
    if (tag.groupName() == "Image")
        return std::ranges::count(ofThePicture, name) > 0;
    return !tag.groupName().starts_with("Image") && !tag.groupName().starts_with("SubImage") &&
           tag.groupName() != "Thumbnail" && !name.starts_with("Pixel") &&
           tag.key().find("Preview") == std::string::npos &&
           tag.key().find("Thumbnail") == std::string::npos;
}

void readResolution(Exiv2::ExifData& tags, Context& context) {
    const auto number = [&](const char* key) {
        return tags[key].count() > 0 ? tags[key].toFloat() : 0;
    };
    const Resolution resolution{number("Exif.Image.XResolution"), number("Exif.Image.YResolution"),
                                number("Exif.Image.ResolutionUnit") == 3
                                    ? Resolution::Unit::Centimetre
                                    : Resolution::Unit::Inch};
    if (!context.resolution && resolution.x > 1 && resolution.y > 1)
        context.resolution = resolution;
}

void readTags(std::string_view exif, Context& context) try {
    const auto lock = lockExiv2();
    Exiv2::ExifData tags;
    const Exiv2::ByteOrder order = Exiv2::ExifParser::decode(tags, dataOf(exif), exif.size());
    readResolution(tags, context);
    for (auto tag = tags.begin(); tag != tags.end();)
        tag = outlivesItsFile(*tag) ? std::next(tag) : tags.erase(tag);
    Exiv2::Blob block;
    // It drops the largest tags if the block would not fit in a JPEG.
    if (!tags.empty())
        Exiv2::ExifParser::encode(block, order, tags);
    if (constexpr std::size_t mostInAJpeg = 65527; block.size() <= mostInAJpeg)
        context.exif.assign(block.begin(), block.end());
} catch (const std::exception&) {
    context.exif.clear();
}

} // namespace

Image upright(Image image) {
    const int orientation = metadataOf(image).orientation;
    if (orientation < 2 || orientation > 8)
        return image;
    // 5 to 8 are 1 to 4 after a transposition. cv::flip mirrors with 1, 0, or -1 for both ways.
    const auto turn = [&](cv::Mat& plane) {
        if (orientation > 4)
            plane = cv::Mat(plane.t());
        if (const int flip = (orientation - 1) % 4; flip > 0)
            cv::flip(std::exchange(plane, cv::Mat()), plane, std::array{1, -1, 0}[flip - 1]);
    };
    std::ranges::for_each(image.planes, turn);
    if (!image.alpha.empty())
        turn(image.alpha);
    Context context = contextOf(image);
    if (context.resolution && orientation > 4)
        std::swap(context.resolution->x, context.resolution->y);
    return withContext(std::move(image), std::move(context));
}

Image withExif(Image image, std::string_view exif, Context context) {
    using namespace std::string_view_literals;
    if (constexpr auto prefix = "Exif\0\0"sv; exif.starts_with(prefix))
        exif.remove_prefix(prefix.size());
    if (!exif.empty())
        readTags(exif, context);
    return withEditedMetadata(
        withContext(std::move(image), std::move(context)),
        [&](Metadata& own) { own.orientation = tiffTag(exif, TiffTag::Orientation).value_or(1); });
}

codecs::Encoded tiffWithExif(std::string_view tiff, std::string_view exif) try {
    const auto lock = lockExiv2();
    const auto file = Exiv2::ImageFactory::open(dataOf(tiff), tiff.size());
    file->readMetadata();
    Exiv2::ExifData tags;
    Exiv2::ExifParser::decode(tags, dataOf(exif), exif.size());
    for (const Exiv2::Exifdatum& tag : tags)
        file->exifData().add(tag);
    file->writeMetadata();
    return codecs::Encoded::from(
        std::string(reinterpret_cast<const char*>(file->io().mmap()), file->io().size()));
} catch (const std::exception& error) {
    throw Error("its EXIF tags could not be encoded ({}).", error.what());
}

} // namespace evofilter
