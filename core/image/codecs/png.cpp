// PNG, through libpng itself: OpenCV prints its errors, and has no grey with alpha.
#include "core/image/bytes.h"
#include "core/image/codecs.h"
#include "core/image/codecs/pixels.h"
#include "core/image/metadata.h"
#include "core/image/orientation.h"

#include <opencv2/core.hpp>
#include <png.h>
#include <zlib.h>

namespace evofilter::codecs {
namespace {

[[noreturn]] void onError(png_structp /*png*/, png_const_charp cause) {
    throw Error("it is damaged or cut short ({}).", cause);
}

/// Warnings are about chunks that cost no pixels.
void onWarning(png_structp /*png*/, png_const_charp /*cause*/) {}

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
    return withMetadata(upright(deinterleaved(pixels), chunk(bytes, "eXIf")),
                        {.note = firstOf(number("acTL", 0), "frames")});
}

Encoded encodePng(const Image& image, const std::string& /*extension*/) {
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
    png_write_info(png, session.info);
    png_set_swap(png);
    cv::Mat pixels;
    cv::merge(planesAndAlpha(image), pixels);
    for (int y = 0; y < pixels.rows; ++y)
        png_write_row(png, pixels.ptr(y));
    png_write_end(png, nullptr);
    return Encoded::from(std::move(bytes));
}

} // namespace evofilter::codecs
