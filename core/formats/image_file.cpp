// Reads and writes image files.
#include "core/formats/image_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/exif.h"
#include "core/formats/image_formats.h"
#include "core/formats/image_name.h"
#include "core/formats/sidecars.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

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

/// Most raw files are TIFFs whose first image is a preview, and not all of them say so.
void requireNoRawName(const std::filesystem::path& path) {
    constexpr std::array extensions{"3fr", "arw", "cr2", "cr3", "dcr", "dng", "erf",
                                    "fff", "iiq", "kdc", "mef", "mos", "nef", "nrw",
                                    "orf", "pef", "raf", "rw2", "sr2", "srw"};
    if (std::ranges::count(extensions, extensionOf(path)) > 0)
        codecs::refuseAsRaw();
}

/// `bytes` are the file's own, or for ENVI data its header's.
Image decode(const ImageName& name, const std::string& bytes, bool isEnviData) {
    const std::filesystem::path& path = name.file;
    if (isEnviData || extensionOf(path) == "hdr")
        return codecs::decodeEnvi(bytes,
                                  [&] { return readFile(isEnviData ? path : enviDataFor(path)); });
    requireNoRawName(path);
    const ImageFormat& format = formatOfContent(bytes);
    const Image image = format.decode ? format.decode(bytes) : format.decodePart(bytes, name.part);
    const Georeference& own = metadataOf(image).georeference;
    const auto transform =
        own.transform || !own.controlPoints.empty() ? std::nullopt : worldFileFor(path);
    return withEachPage(image, [&](const Image& page) {
        return withEditedMetadata(page, [&](Metadata& metadata) {
            metadata.lossy |= format.lossy;
            if (transform)
                metadata.georeference.transform = transform;
        });
    });
}

/// From a decoder's page to one that means what its file and its name say.
Image settled(Image page, const ImageName& name) {
    if (name.alphaIsBand)
        page = withAlphaAsBand(std::move(page));
    if (metadataOf(page).premultiplied && !page.alpha.empty())
        codecs::unpremultiply(page);
    if (name.band > page.channels())
        throw Error("it has no band {}, only {}.", name.band, page.channels());
    if (name.band > 0)
        page = withBands(page, std::array{name.band - 1});
    // Georeferencing is about the pixels as they are stored.
    if (metadataOf(page).georeference.empty())
        page = upright(std::move(page));
    return withNoDataSettled(std::move(page));
}

Image chosenFrom(Image image, const ImageName& name) {
    if (!name.part.empty() && metadataOf(image).parts.empty())
        throw Error("it has no part '{}'. Its pages and bands are chosen as in [page=2,band=1].",
                    name.part);
    if (name.page > image.pages())
        throw Error("it has no page {}, only {}.", name.page, image.pages());
    if (name.page > 0)
        image = pagesOf(image)[name.page - 1];
    return withEachPage(image, [&](const Image& page) { return settled(page, name); });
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
    const ImageName name = parseImageName(path);
    const std::filesystem::path header = enviHeaderFor(name.file);
    const std::string bytes = readFile(header.empty() ? name.file : header);
    Image image = explained("read", path,
                            [&] { return chosenFrom(decode(name, bytes, !header.empty()), name); });
    image.name = path.string();
    return image;
}

std::vector<std::string> writeImage(const std::filesystem::path& path, const Image& image) {
    std::vector<std::string> notes;
    const codecs::Encoded file = explained("write", path, [&] {
        const ImageFormat& format = formatOfName(path);
        return format.encode(fitToFormat(image, format, notes));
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
    std::vector<std::string> extensions{"hdr", "gz"};
    extensions.insert(extensions.end(), enviDataExtensions.begin(), enviDataExtensions.end());
    for (const ImageFormat& format : imageFormats())
        extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
    return extensions;
}

std::string_view faithfulExtension(const Image& input, Depth output) {
    const Metadata& metadata = metadataOf(input);
    const Context& context = contextOf(input);
    if (!context.fitsAxes.empty() || (context.exrHeader.has_value() && output == Depth::Float32))
        return context.fitsAxes.empty() ? "exr" : "fits";
    const bool plain = std::max(input.depth(), output) != Depth::Float32 && input.pages() == 1 &&
                       !input.multiband() && metadata.georeference.empty() && !metadata.noData &&
                       metadata.declaredWhite == 0 && metadata.calibration.empty() &&
                       !context.microscopy;
    return plain ? "png" : "tif";
}

} // namespace evofilter
