// JPEG, through libjpeg itself: OpenCV hides its warnings, and so makes up what a file has lost.
#include "core/formats/codecs.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/exif.h"

#include <opencv2/core.hpp>

#include <cstdio>
#include <memory>

// In this order, and after <cstdio>.
#include <jpeglib.h>

#include <jerror.h>

namespace evofilter::codecs {
namespace {

constexpr int exifMarker = JPEG_APP0 + 1;
constexpr int profileMarker = JPEG_APP0 + 2;

[[noreturn]] void onError(j_common_ptr decoder) {
    if (decoder->err->msg_code == JERR_BAD_PRECISION)
        throw Error("it is a JPEG of more than 8 bits.");
    std::array<char, JMSG_LENGTH_MAX> cause{};
    decoder->err->format_message(decoder, cause.data());
    throw Error("it is damaged or cut short ({}).", cause.data());
}

/// Damaged data can end early. Some cameras also leave bytes over, but only a few or only padding.
bool leftDataOver(const jpeg_decompress_struct& decoder) {
    constexpr int few = 8;
    const int count = decoder.err->msg_parm.i[0];
    const auto* marker = decoder.src->next_input_byte - 2;
    return decoder.input_scan_number > 0 && count > few &&
           std::any_of(marker - few, marker, [](JOCTET byte) { return byte != 0 && byte != 0xFF; });
}

/// Other warnings are about slips in the header, which many cameras make and which cost no pixels.
void onWarning(j_common_ptr decoder, int /*level*/) {
    switch (decoder->err->msg_code) {
    case JWRN_EXTRANEOUS_DATA:
        if (leftDataOver(*reinterpret_cast<j_decompress_ptr>(decoder)))
            refuseAsDamaged();
        break;
    case JWRN_BOGUS_PROGRESSION:
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_JPEG_EOF:
    case JWRN_MUST_RESYNC: refuseAsDamaged();
    default: break;
    }
}

std::string exifOf(const jpeg_decompress_struct& decoder) {
    for (const auto* marker = decoder.marker_list; marker != nullptr; marker = marker->next) {
        std::string data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with("Exif"))
            return data;
    }
    return {};
}

std::string profileOf(jpeg_decompress_struct& decoder) {
    JOCTET* data = nullptr;
    unsigned size = 0;
    jpeg_read_icc_profile(&decoder, &data, &size);
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(data, std::free);
    return {data, data + size};
}

/// Grey, or red, green and blue.
std::vector<cv::Mat> readPlanes(jpeg_decompress_struct& decoder) {
    jpeg_start_decompress(&decoder);
    cv::Mat pixels(static_cast<int>(decoder.output_height), static_cast<int>(decoder.output_width),
                   CV_8UC(decoder.output_components));
    for (int y = 0; y < pixels.rows; ++y) {
        JSAMPROW row = pixels.ptr(y);
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    jpeg_finish_decompress(&decoder);
    // Inks are stored inverted, as the light that they let through.
    std::vector<cv::Mat> planes = planesAndAlpha(deinterleaved(pixels));
    if (decoder.out_color_space == JCS_CMYK)
        mixInks(planes);
    return planes;
}

} // namespace

Image decodeJpeg(std::string_view bytes) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{};
    decoder.err = jpeg_std_error(&errors);
    errors.error_exit = onError;
    errors.emit_message = onWarning;
    jpeg_create_decompress(&decoder);
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> cleanUp(
        &decoder, jpeg_destroy_decompress);

    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&decoder, exifMarker, 0xFFFF);
    jpeg_save_markers(&decoder, profileMarker, 0xFFFF);
    jpeg_read_header(&decoder, TRUE);
    requireWithinLimit(decoder.image_width, decoder.image_height);
    if (decoder.out_color_space == JCS_UNKNOWN)
        throw Error("it has {} channels, and is neither grey nor colour.", decoder.num_components);
    Context context;
    if (decoder.density_unit <= 2 && decoder.X_density > 0 && decoder.Y_density > 0 &&
        (decoder.density_unit > 0 || decoder.X_density != decoder.Y_density))
        context.resolution = {1.0 * decoder.X_density, 1.0 * decoder.Y_density,
                              static_cast<Resolution::Unit>(decoder.density_unit + 1)};
    const std::string exif = exifOf(decoder);
    const std::string profile = profileOf(decoder);
    return withExif(withProfile({.planes = readPlanes(decoder)}, profile), exif, context);
}

} // namespace evofilter::codecs
