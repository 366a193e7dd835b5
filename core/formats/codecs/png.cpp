// PNG, through libpng itself: OpenCV prints its errors, and has no grey with alpha.
#include "core/formats/bytes.h"
#include "core/formats/codecs/gdal.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/exif.h"

#include <opencv2/core.hpp>
#include <png.h>
#include <zlib.h>

namespace evofilter::codecs {
namespace {

[[noreturn]] void onError(png_structp /*png*/, png_const_charp cause) {
    throw Error("it is damaged or cut short ({}).", cause);
}

/// The others are about chunks that cost no pixels.
void onWarning(png_structp png, png_const_charp cause) {
    if (std::string_view(cause).ends_with("incorrect data check"))
        onError(png, cause);
}

void takeBytes(png_structp png, png_bytep out, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size())
        refuseAsDamaged();
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), count));
}

void appendBytes(png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
}

/// A reader's or a writer's state.
class Session {
public:
    Session(decltype(&png_create_read_struct) create, void (*destroy)(png_structpp, png_infopp))
        : png(create(PNG_LIBPNG_VER_STRING, nullptr, onError, onWarning)),
          info(png_create_info_struct(png)),
          destroy_(destroy) {
        if (info == nullptr)
            throw std::bad_alloc();
        png_set_user_limits(png, limits::imagePixels, limits::imagePixels);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { destroy_(&png, &info); }

    png_structp png;
    png_infop info;

private:
    void (*destroy_)(png_structpp, png_infopp);
};

/// The data of the first chunk of that name. A chunk is a length, a name, data and a checksum.
std::string_view chunk(std::string_view bytes, std::string_view name) {
    for (std::size_t at = 8, length = 0; at < bytes.size(); at += length + 12) {
        length = integerAt(bytes, at, 4, std::endian::big);
        if (bytesAt(bytes, at + 4, 4) == name)
            return bytesAt(bytes, at + 8, length);
    }
    return {};
}

constexpr double centimetresInAnInch = 2.54;

/// The chunk has a name, a zero, the number of a method, and the packed profile.
std::string profileIn(std::string_view data) {
    constexpr std::size_t mostPacking = 200;
    if (data.find('\0') == std::string_view::npos)
        return {};
    return inflated(bytesAt(data, data.find('\0') + 2),
                    std::min(mostPacking * data.size(), 1UL << 26));
}

std::optional<Resolution> resolutionIn(std::string_view data) {
    const auto number = [&](std::size_t at) {
        return 1.0 * integerAt(data, at, 4, std::endian::big);
    };
    const bool metres = data.ends_with('\1');
    if (number(0) * number(4) == 0 || (!metres && number(0) == number(4)))
        return std::nullopt;
    if (!metres)
        return Resolution{number(0), number(4)};
    // Most were whole dots to the inch before they were rounded to the metre.
    const auto dots = [&](std::size_t at) {
        const double exact = number(at) * centimetresInAnInch / 100;
        return std::abs(exact - std::round(exact)) < 0.0254 ? std::round(exact) : exact;
    };
    return Resolution{dots(0), dots(4), Resolution::Unit::Inch};
}

/// As plain chunks, since libpng refuses many profiles that are in use.
void writeContext(png_structp png, const Image& image) {
    const auto write = [&](const char* name, std::string_view data) {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>(name),
                        reinterpret_cast<png_const_bytep>(data.data()), data.size());
    };
    if (const auto& profile = metadataOf(image).colourProfile) {
        std::string packed(compressBound(profile->size()), '\0');
        uLongf size = packed.size();
        compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(profile->data()), profile->size());
        write("iCCP", std::string("ICC\0\0", 5) + packed.substr(0, size));
    }
    if (!contextOf(image).exif.empty())
        write("eXIf", contextOf(image).exif);
}

} // namespace

Image decodePng(std::string_view bytes) {
    const auto number = [&](std::string_view name, std::size_t offset) {
        return integerAt(chunk(bytes, name), offset, 4, std::endian::big);
    };
    requireWithinLimit(number("IHDR", 0), number("IHDR", 4));
    const Session session(png_create_read_struct, [](png_structpp png, png_infopp info) {
        png_destroy_read_struct(png, info, nullptr);
    });
    png_structp png = session.png;
    std::string_view rest = bytes;
    png_set_read_fn(png, &rest, takeBytes);
    constexpr int allAncillary = -1;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, allAncillary);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, session.info);
    png_set_expand(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, session.info);

    cv::Mat pixels(static_cast<int>(png_get_image_height(png, session.info)),
                   static_cast<int>(png_get_image_width(png, session.info)),
                   CV_MAKETYPE(png_get_bit_depth(png, session.info) == 16 ? CV_16U : CV_8U,
                               png_get_channels(png, session.info)));
    for (int pass = 0; pass < passes; ++pass)
        for (int y = 0; y < pixels.rows; ++y)
            png_read_row(png, pixels.ptr(y), nullptr);
    png_read_end(png, nullptr);
    Image image = deinterleaved(pixels);
    if (const std::uint64_t frames = number("acTL", 0); frames > 1)
        image = withMetadata(std::move(image),
                             {.note = fmt::format("has {} frames; the first was used.", frames)});
    return withExif(withProfile(std::move(image), profileIn(chunk(bytes, "iCCP"))),
                    chunk(bytes, "eXIf"), {.resolution = resolutionIn(chunk(bytes, "pHYs"))});
}

Encoded encodePng(const Image& image) {
    const Session session(png_create_write_struct, png_destroy_write_struct);
    png_structp png = session.png;
    std::string bytes;
    png_set_write_fn(png, &bytes, appendBytes, [](png_structp /*png*/) {});
    // Several times faster than the defaults, for files that are a little larger.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_set_compression_strategy(png, Z_RLE);
    png_set_IHDR(png, session.info, image.size().width, image.size().height,
                 image.depth() == Depth::UInt16 ? 16 : 8,
                 (image.channels() == 3 ? PNG_COLOR_MASK_COLOR : 0) |
                     (image.alpha.empty() ? 0 : PNG_COLOR_MASK_ALPHA),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (const auto& resolution = contextOf(image).resolution) {
        const double gain = std::array{1000.0, 100 / centimetresInAnInch,
                                       100.0}[static_cast<int>(resolution->unit) - 1];
        png_set_pHYs(png, session.info, cv::saturate_cast<int>(resolution->x * gain),
                     cv::saturate_cast<int>(resolution->y * gain),
                     resolution->unit == Resolution::Unit::None ? PNG_RESOLUTION_UNKNOWN
                                                                : PNG_RESOLUTION_METER);
    }
    png_write_info(png, session.info);
    writeContext(png, image);
    png_set_swap(png);
    cv::Mat pixels;
    cv::merge(planesAndAlpha(image), pixels);
    for (int y = 0; y < pixels.rows; ++y)
        png_write_row(png, pixels.ptr(y));
    png_write_end(png, nullptr);
    return Encoded::from(std::move(bytes));
}

} // namespace evofilter::codecs
