// PBM, PGM, PPM and PFM: a few numbers as text, and then plain samples.
#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/codecs.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/raw_samples.h"

#include <opencv2/core.hpp>

namespace evofilter::codecs {
namespace {

constexpr std::string_view spaces = " \t\r\n\v\f";

/// Takes the next number from `text`, past white space and comments.
template <typename Number>
Number takeNumber(std::string_view& text, std::size_t mostDigits = std::string_view::npos) {
    while ((text = bytesAt(text, text.find_first_not_of(spaces))).starts_with('#'))
        text = bytesAt(text, text.find_first_of("\r\n"));
    const std::string_view digits = text.substr(0, mostDigits);
    Number number{};
    const auto [end, error] =
        std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
    if (error != std::errc())
        refuseAsDamaged();
    text.remove_prefix(end - std::to_address(digits.begin()));
    return number;
}

/// Takes the signature and the size.
RawLayout takeLayout(std::string_view& text) {
    const std::size_t bands =
        std::string_view("36F").find(text[1]) != std::string_view::npos ? 3 : 1;
    text.remove_prefix(2);
    const auto width = takeNumber<std::size_t>(text);
    const auto height = takeNumber<std::size_t>(text);
    requireWithinLimit(width, height);
    return {.width = width, .height = height, .bands = bands};
}

/// One white space ends the header, or a Windows line end if the file has just that byte to spare.
std::string_view binaryPart(std::string_view rest, std::size_t size) {
    const std::size_t gap = rest.starts_with("\r\n") && rest.size() == size + 2 ? 2 : 1;
    if (rest.size() < gap + size)
        refuseAsDamaged();
    return rest.substr(gap);
}

std::vector<cv::Mat> binaryPlanes(std::string_view rest, const RawLayout& layout) {
    return rawPlanes(binaryPart(rest, layout.yStep * layout.height * layout.format.bytes), layout);
}

/// The digits of a bitmap need no space between them.
std::vector<cv::Mat> textPlanes(std::string_view text, const RawLayout& layout, bool bitmap) {
    if (text.size() < layout.yStep * layout.height)
        refuseAsDamaged();
    cv::Mat1w samples(static_cast<int>(layout.height), static_cast<int>(layout.yStep));
    for (std::uint16_t& sample : samples)
        sample = takeNumber<std::uint16_t>(text, bitmap ? 1 : std::string_view::npos);
    return deinterleaved(cv::Mat(samples).reshape(static_cast<int>(layout.bands))).planes;
}

std::vector<cv::Mat> packedPlanes(std::string_view rest, const RawLayout& layout) {
    const std::size_t pitch = (layout.width + 7) / 8;
    const std::string_view data = binaryPart(rest, pitch * layout.height);
    cv::Mat1b bits(static_cast<int>(layout.height), static_cast<int>(layout.width));
    for (int y = 0; y < bits.rows; ++y)
        for (int x = 0; x < bits.cols; ++x)
            bits(y, x) = data[y * pitch + x / 8] >> (7 - x % 8) & 1;
    return {bits};
}

} // namespace

Image decodePnm(std::string_view bytes) {
    const bool bitmap = bytes[1] == '1' || bytes[1] == '4';
    const bool text = bytes[1] <= '3';
    RawLayout layout = takeLayout(bytes);
    const int white = bitmap ? 1 : takeNumber<std::uint16_t>(bytes);
    layout.format = {.bytes = white > 255 ? 2 : 1, .order = std::endian::big};
    Image image;
    if (text)
        image.planes = textPlanes(bytes, layout, bitmap);
    else
        image.planes = bitmap ? packedPlanes(bytes, layout) : binaryPlanes(bytes, layout);
    for (cv::Mat& plane : image.planes) {
        if (white == 0 ||
            (white < nominalScale(depthOf(plane)) && cv::norm(plane, cv::NORM_INF) > white))
            throw Error("it is damaged: it has values above its maximum of {}.", white);
        plane.convertTo(plane, matType(layout.format.depth()));
        if (bitmap) // where 1 is black
            plane = 1 - plane;
    }
    declareWhite(image, white);
    return image;
}

Image decodePfm(std::string_view bytes) {
    RawLayout layout = takeLayout(bytes);
    const auto scale = takeNumber<double>(bytes);
    if (!std::isnormal(scale))
        refuseAsDamaged();
    layout.format = {SampleFormat::Kind::Float, sizeof(float),
                     scale < 0 ? std::endian::little : std::endian::big};
    Image image{.planes = binaryPlanes(bytes, layout)};
    for (cv::Mat& plane : image.planes) {
        cv::flip(plane, plane, 0);
        plane.convertTo(plane, -1, 1 / std::abs(scale));
    }
    return image;
}

Encoded encodePnm(const Image& image) {
    return Encoded::from(withRawSamples(
        fmt::format("P{}\n{} {}\n{}\n", image.channels() == 1 ? 5 : 6, image.size().width,
                    image.size().height, std::lround(whiteOf(image))),
        image.planes, std::endian::big));
}

Encoded encodePfm(const Image& image) {
    std::vector<cv::Mat> bottomUp(image.planes.size());
    for (int channel = 0; channel < image.channels(); ++channel)
        cv::flip(image.planes[channel], bottomUp[channel], 0);
    return Encoded::from(
        withRawSamples(fmt::format("P{}\n{} {}\n-1\n", image.channels() == 1 ? 'f' : 'F',
                                   image.size().width, image.size().height),
                       bottomUp, std::endian::little));
}

} // namespace evofilter::codecs
