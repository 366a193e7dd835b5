// Reads a whole TIFF: which of its directories are pages, channels or only previews.
#include "core/formats/bytes.h"
#include "core/formats/codecs/gdal.h"
#include "core/formats/codecs/microscopy.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/codecs/tiff_reading.h"
#include "core/formats/exif.h"
#include "core/formats/raw_samples.h"
#include "core/formats/tiff_tags.h"
#include "core/image/pages.h"

#include <tbb/parallel_for.h>

#include <set>

namespace evofilter::codecs {
namespace {

bool isOverviewOrMask(std::string_view bytes, std::size_t directory) {
    constexpr int reducedOrMask = 1 | 4;
    return (tiffTag(bytes, TiffTag::SubfileType, directory).value_or(0) & reducedOrMask) != 0;
}

/// Without overviews and masks, unless there is nothing else.
std::vector<std::size_t> pictureDirectories(std::string_view bytes, std::vector<std::size_t> all) {
    const std::size_t first = all.front();
    std::erase_if(all, [&](std::size_t at) { return isOverviewOrMask(bytes, at); });
    // A camera puts a preview first, and the picture in a directory below it.
    if ((all.empty() && tiffTag(bytes, TiffTag::SubDirectories)) ||
        tiffTag(bytes, TiffTag::DngVersion) || bytesAt(bytes, 8, 3) == "CR\x02")
        refuseAsRaw();
    return all.empty() ? std::vector{first} : all;
}

/// Beyond 4 GB, ImageJ writes one directory, and the other images straight after the first.
void appendUnlisted(std::vector<Image>& images, std::size_t count, std::string_view bytes,
                    const Dataset& dataset, std::size_t directory) {
    const Image first = images.front();
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    const std::size_t size = first.planes.front().total() * first.planes.front().elemSize();
    const std::string_view block = blockIn(bytes, band, {});
    const std::string_view data = block.empty() ? "" : bytes.substr(block.data() - bytes.data());
    if (first.channels() > 1 || !structureItem(dataset.get(), "COMPRESSION").empty() ||
        data.size() <= size + 1 || bytes.size() - data.size() < directory)
        return; // a single page that another tool has taken from a stack
    using enum SampleFormat::Kind;
    const GDALDataType type = GDALGetRasterDataType(band);
    const auto whole = GDALDataTypeIsSigned(type) ? Signed : Unsigned;
    const SampleFormat format{GDALDataTypeIsFloating(type) ? Float : whole,
                              GDALGetDataTypeSizeBytes(type),
                              bytes.starts_with("MM") ? std::endian::big : std::endian::little};
    const RawLayout layout{format, 1UL * first.size().width, 1UL * first.size().height};
    while (images.size() < count)
        images.push_back({.planes = rawPlanes(bytesAt(data, images.size() * layout.width *
                                                                layout.height * format.bytes),
                                              layout),
                          .metadata = first.metadata});
}

/// Whether the description is true of these images. That of a file which is one of several is not.
bool describes(const Hyperstack& stack, const std::vector<Image>& images) {
    const std::set<std::size_t> distinct(stack.directories.begin(), stack.directories.end());
    return distinct.size() == stack.directories.size() && distinct.size() % stack.channels == 0 &&
           (stack.microscopy.ome || distinct.size() == images.size()) &&
           std::ranges::all_of(distinct, [&](std::size_t number) {
               return number < images.size() &&
                      describe(images[number]) == describe(images[*distinct.begin()]);
           });
}

std::vector<Image> pagesFrom(const Hyperstack& stack, const std::vector<Image>& images) {
    std::vector<Image> pages;
    for (std::size_t at = 0; at < stack.directories.size(); ++at) {
        const Image& image = images[stack.directories[at]];
        if (at % stack.channels == 0)
            pages.push_back(image);
        else
            std::ranges::copy(image.planes, std::back_inserter(pages.back().planes));
    }
    const std::size_t bands = pages.front().planes.size();
    requireWithinLimit(1, 1, bands);
    Metadata metadata = metadataOf(pages.front());
    metadata.note = stack.metadata.note;
    metadata.parts = stack.metadata.parts;
    if (stack.channels > 1) {
        metadata.bands = stack.metadata.bands;
        metadata.bands.resize(bands);
        metadata.rgb = false;
    }
    if (!stack.metadata.calibration.empty())
        metadata.calibration = stack.metadata.calibration;
    if (!metadata.calibration.empty())
        metadata.calibration.resize(bands, metadata.calibration.front());
    for (Image& page : pages)
        page = withMetadata(std::move(page), metadata);
    return pages;
}

} // namespace

Image decodeTiff(std::string_view bytes, std::string_view part) {
    const std::vector<std::size_t> all = tiffDirectories(bytes);
    if (all.empty())
        refuseAsDamaged();
    std::vector<std::size_t> directories = pictureDirectories(bytes, all);
    // The decoder follows all links each time that it opens a directory.
    constexpr std::size_t many = 100;
    const std::string unlinked =
        directories.size() > many ? withoutLinksTo(bytes, directories) : "";
    const GdalErrors quiet;
    MemoryFolder folder;
    const TiffFile file{bytes, folder.add("image.tif", unlinked.empty() ? bytes : unlinked),
                        all.front()};
    const Dataset first = openDirectory(file, directories.front());
    const std::optional<Hyperstack> stack =
        parseHyperstack(std::string(metadataItem(first.get(), "TIFFTAG_IMAGEDESCRIPTION")), part);

    if (stack && stack->microscopy.ome && std::ranges::max(stack->directories) < all.size())
        directories = all; // which its numbers count

    std::vector<Image> images(directories.size());
    std::atomic<std::uint64_t> samples = 0;
    tbb::parallel_for(std::size_t{0}, images.size(), [&](std::size_t i) {
        images[i] = readDirectory(file, directories[i], stack.has_value(), samples);
    });
    if (stack && !stack->microscopy.ome && images.size() == 1 && stack->directories.size() > 1)
        appendUnlisted(images, stack->directories.size(), bytes, first, directories.front());
    if (stack && describes(*stack, images))
        images = pagesFrom(*stack, images);

    const std::string exif = contextOf(withExif({}, bytes)).exif;
    for (Image& page : images) {
        Context context = contextOf(page);
        context.exif = exif;
        if (stack)
            context.microscopy = stack->microscopy;
        page = withContext(std::move(page), std::move(context));
    }
    return stackOf(std::move(images));
}

} // namespace evofilter::codecs
