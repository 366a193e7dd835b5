// Reads and writes image files.
#include "core/image/image_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/image_formats.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/sidecars.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter {
namespace {

bool startsWith(std::string_view bytes, std::string_view signature) {
    return std::ranges::equal(
        signature, bytes.substr(0, signature.size()),
        [](char wanted, char byte) { return wanted == '?' || wanted == byte; });
}

/// Goes by the content, since a file's name is often wrong.
const ImageFormat& formatOfContent(std::string_view bytes) {
    if (bytes.empty())
        throw Error("it is empty.");
    std::vector<std::string_view> known;
    for (const ImageFormat& format : imageFormats()) {
        for (const std::string_view signature : format.signatures)
            if (startsWith(bytes, signature))
                return format;
        if (!format.signatures.empty())
            known.push_back(format.name);
    }
    throw Error("it is not a {} image, and has no ENVI header beside it.", alternatives(known));
}

const ImageFormat& formatOfName(const std::filesystem::path& path) {
    std::vector<std::string_view> known;
    for (const ImageFormat& format : imageFormats()) {
        if (format.encode == nullptr)
            continue;
        if (std::ranges::count(format.extensions, extensionOf(path)) > 0)
            return format;
        known.push_back(format.extensions.front());
    }
    throw Error("its extension must be {}.", alternatives(known));
}

Image withWorldFile(Image image, const std::filesystem::path& path) {
    Metadata metadata = metadataOf(image);
    if (Georeference& place = metadata.georeference;
        !place.transform && place.controlPoints.empty())
        place.transform = worldFileFor(path);
    return withMetadata(std::move(image), std::move(metadata));
}

/// `bytes` are the file's own, or for ENVI data its header's.
Image decode(const std::filesystem::path& path, const std::string& bytes, bool isEnviData) {
    if (isEnviData || extensionOf(path) == "hdr")
        return codecs::decodeEnvi(bytes,
                                  [&] { return readFile(isEnviData ? path : enviDataFor(path)); });
    return withWorldFile(formatOfContent(bytes).decode(bytes), path);
}

/// Runs `work`, and puts the file's name before the cause of its failure.
auto explained(std::string_view verb, const std::filesystem::path& path, auto work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error("Cannot {} '{}': {}", verb, path.string(), error.what());
    } catch (const cv::Exception& error) {
        throw Error("Cannot {} '{}': OpenCV failed ({}).", verb, path.string(), error.err);
    } catch (const std::bad_alloc&) {
        throw Error("Cannot {} '{}': there is not enough memory.", verb, path.string());
    }
}

} // namespace

Image readImage(const std::filesystem::path& path) {
    const std::filesystem::path header = enviHeaderFor(path);
    const std::string bytes = readFile(header.empty() ? path : header);
    Image image = explained(
        "read", path, [&] { return withNoDataSettled(decode(path, bytes, !header.empty())); });
    image.name = path.string();
    return image;
}

std::vector<std::string> writeImage(const std::filesystem::path& path, const Image& image) {
    std::vector<std::string> notes;
    const codecs::Encoded file = explained("write", path, [&] {
        const ImageFormat& format = formatOfName(path);
        return format.encode(fitToFormat(image, format, notes), extensionOf(path));
    });
    writeFile(path, file.bytes);
    return notes;
}

std::vector<std::string> imageExtensions() {
    std::vector<std::string> extensions;
    for (const ImageFormat& format : imageFormats())
        if (format.encode != nullptr)
            extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
    return extensions;
}

std::vector<std::string> readableExtensions() {
    std::vector<std::string> extensions{"hdr"};
    extensions.insert(extensions.end(), enviDataExtensions.begin(), enviDataExtensions.end());
    for (const ImageFormat& format : imageFormats())
        extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
    return extensions;
}

std::string_view faithfulExtension(const Image& input, Depth output) {
    const Metadata& metadata = metadataOf(input);
    const bool plain = std::max(input.depth(), output) != Depth::Float32 &&
                       metadata.georeference.empty() && !metadata.noData &&
                       metadata.declaredWhite == 0;
    return plain ? "png" : "tif";
}

} // namespace evofilter
