// Reads BMP: palettes and run lengths through OpenCV. Neither it nor GDAL heeds all channel masks.
#include "core/formats/bytes.h"
#include "core/formats/codecs/pixels.h"

#include <opencv2/imgcodecs.hpp>
#include <tbb/parallel_for.h>

namespace evofilter::codecs {
namespace {

Image readIndexed(std::string_view bytes) {
    const cv::Mat pixels =
        cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), cv::IMREAD_COLOR);
    if (pixels.empty())
        refuseAsDamaged();
    Image image = deinterleaved(pixels);
    std::ranges::reverse(image.planes);
    image.planes.resize(isGrey(image) ? 1 : 3);
    return image;
}

/// The bits that `mask` picks from each pixel, stretched to the whole of a depth.
cv::Mat maskedPlane(const cv::Mat& pixels, std::uint32_t mask, Depth depth) {
    const int shift = std::countr_zero(mask) % 32;
    const double gain = nominalScale(depth) / std::max(1U, mask >> shift);
    const std::size_t step = pixels.channels();
    cv::Mat plane = allocatePlane(pixels.size(), depth);
    if (gain == 1 && depth == Depth::UInt8 && shift % 8 == 0 && shift / 8 < pixels.channels()) {
        cv::extractChannel(pixels, plane, shift / 8);
        return plane;
    }
    tbb::parallel_for(0, plane.rows, [&](int y) {
        const std::string_view row(pixels.ptr<char>(y), pixels.cols * step);
        cv::Mat1d values(1, plane.cols);
        for (int x = 0; x < plane.cols; ++x)
            values(x) = (integerAt(row, x * step, step, std::endian::little) & mask) >> shift;
        values.convertTo(plane.row(y), plane.type(), gain);
    });
    return plane;
}

} // namespace

Image decodeBmp(std::string_view bytes) {
    const auto field = [&](std::size_t offset, std::size_t count = 4) {
        return static_cast<std::uint32_t>(integerAt(bytes, offset, count, std::endian::little));
    };
    enum Compression : std::uint8_t { None, Masks = 3, AlphaMasks = 6 };
    const std::size_t infoSize = field(14);
    const bool os2 = infoSize == 12;
    const std::uint32_t width = field(18, os2 ? 2 : 4);
    const std::int64_t height = static_cast<std::int32_t>(os2 ? field(20, 2) : field(22));
    requireWithinLimit(width, std::abs(height));
    const cv::Size size(static_cast<int>(width), static_cast<int>(std::abs(height)));
    const int bits = static_cast<int>(field(os2 ? 24 : 28, 2));
    const std::uint32_t compression = infoSize < 20 ? 0 : field(30);
    if (compression > Masks && compression != AlphaMasks)
        throw Error("it is a BMP that wraps another format. Save it as PNG.");
    const std::string_view data = bytesAt(bytes, field(10));
    const std::size_t pitch = (1UL * width * bits + 31) / 32 * 4;
    const bool runs = compression % Masks != 0;
    if (field(10) < 14 + infoSize || data.size() < (runs ? field(34) : pitch * size.height))
        refuseAsDamaged();
    if (bits <= 8)
        return readIndexed(bytes);
    if (bits % 8 != 0 || bits > 32 || runs)
        refuseAsDamaged();
    std::vector<std::uint32_t> masks{field(54), field(58), field(62)};
    if (compression == None)
        masks = bits == 16 ? std::vector{0x7C00U, 0x3E0U, 0x1FU}
                           : std::vector{0xFF0000U, 0xFF00U, 0xFFU};
    else if ((infoSize >= 56 || compression == AlphaMasks) && field(66) != 0)
        masks.push_back(field(66));
    const bool deep = std::ranges::any_of(masks, [](auto mask) { return std::popcount(mask) > 8; });
    const cv::Mat pixels(size, CV_8UC(bits / 8), const_cast<char*>(data.data()), pitch);
    Image image;
    for (const std::uint32_t mask : masks) {
        image.planes.push_back(maskedPlane(pixels, mask, deep ? Depth::UInt16 : Depth::UInt8));
        if (height > 0)
            cv::flip(image.planes.back(), image.planes.back(), 0);
    }
    if (image.channels() == 4)
        separateAlpha(image);
    return image;
}

} // namespace evofilter::codecs
