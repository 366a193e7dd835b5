// Reads BMP. OpenCV ignores its channel masks, and prints its own errors.
#include "core/image/bytes.h"
#include "core/image/codecs.h"
#include "core/image/codecs/pixels.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

#include <utility>

namespace evofilter::codecs {
namespace {

enum class Compression : std::uint32_t { None, Runs8, Runs4, Masks, AlphaMasks = 6 };

struct Header {
    cv::Size size{};
    bool bottomUp = true;
    int bits = 0;
    Compression compression{};
    /// Red, green, blue and perhaps alpha, for more than 8 bits.
    std::vector<std::uint32_t> masks{};
    std::vector<cv::Vec3b> palette{};
    std::string_view pixels{};

    [[nodiscard]] std::size_t pitch() const {
        return (static_cast<std::size_t>(size.width) * bits + 31) / 32 * 4;
    }
    [[nodiscard]] bool hasRuns() const {
        return compression == Compression::Runs8 || compression == Compression::Runs4;
    }
    [[nodiscard]] bool hasMasks() const {
        return compression == Compression::Masks || compression == Compression::AlphaMasks;
    }
};

void requireKnownKind(const Header& header) {
    const int bits = header.bits;
    if (header.compression > Compression::Masks && !header.hasMasks())
        throw Error("it is a BMP that wraps another format. Save it as PNG.");
    if ((bits != 24 && (bits > 32 || !std::has_single_bit(static_cast<unsigned>(bits)))) ||
        (header.hasRuns() && bits != (header.compression == Compression::Runs8 ? 8 : 4)) ||
        (header.hasMasks() && bits != 16 && bits != 32))
        refuseAsDamaged();
}

Header parseHeader(std::string_view bytes) {
    const auto field = [&](std::size_t offset, std::size_t count = 4) {
        return static_cast<std::uint32_t>(integerAt(bytes, offset, count, std::endian::little));
    };
    constexpr std::size_t infoAt = 14;
    const std::size_t infoSize = field(infoAt);
    const bool os2 = infoSize == 12;
    const std::uint32_t width = field(18, os2 ? 2 : 4);
    const std::int64_t height = static_cast<std::int32_t>(os2 ? field(20, 2) : field(22));
    requireWithinLimit(width, std::abs(height));
    Header header{.size = {static_cast<int>(width), static_cast<int>(std::abs(height))},
                  .bottomUp = height > 0,
                  .bits = static_cast<int>(field(os2 ? 24 : 28, 2)),
                  .compression = Compression{infoSize < 20 ? 0 : field(30)},
                  .pixels = bytesAt(bytes, field(10))};
    requireKnownKind(header);
    if (field(10) < infoAt + infoSize)
        refuseAsDamaged();

    const int bits = header.bits;
    if (header.hasMasks()) {
        header.masks = {field(54), field(58), field(62)};
        if ((infoSize >= 56 || header.compression == Compression::AlphaMasks) && field(66) != 0)
            header.masks.push_back(field(66));
    } else if (bits == 16) {
        header.masks = {0x7C00, 0x3E0, 0x1F};
    } else if (bits > 16) {
        header.masks = {0xFF0000, 0xFF00, 0xFF};
    } else {
        for (std::size_t at = infoAt + infoSize;
             at + 3 <= field(10) && std::ssize(header.palette) < 1 << bits; at += os2 ? 3 : 4)
            header.palette.emplace_back(field(at + 2, 1), field(at + 1, 1), field(at, 1));
    }
    return header;
}

/// Palette indices. A pair of bytes is a count and what to repeat, or 0 and a command.
cv::Mat expandRuns(const Header& header) {
    enum Command : std::uint8_t { EndOfRow, EndOfImage, Move };
    std::string_view rest = header.pixels;
    const auto take = [&](std::size_t count) {
        if (count > rest.size())
            refuseAsDamaged();
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    };
    const auto next = [&] { return static_cast<uchar>(take(1)[0]); };
    cv::Mat1b indices = cv::Mat::zeros(header.size, CV_8U);
    cv::Point at;
    const auto put = [&](std::string_view packed, int count) {
        // Some writers run on into a row's padding.
        const int inside = std::clamp(indices.cols - at.x, 0, count);
        unpackRow(packed, header.bits, std::span(indices[at.y] + at.x, inside));
        at.x += inside;
    };
    while (at.y < indices.rows) {
        const int count = next();
        const int value = next();
        if (count > 0) {
            put(std::string(count, static_cast<char>(value)), count);
        } else if (value == EndOfRow) {
            at = {0, at.y + 1};
        } else if (value == EndOfImage) {
            break;
        } else if (value == Move) {
            at.x = std::min(at.x + next(), indices.cols);
            at.y += next();
        } else {
            put(take(static_cast<std::size_t>(value * header.bits + 15) / 16 * 2), value);
        }
    }
    return indices;
}

cv::Mat unpackIndices(const Header& header) {
    cv::Mat1b indices(header.size);
    for (int y = 0; y < indices.rows; ++y)
        unpackRow(header.pixels.substr(y * header.pitch()), header.bits,
                  std::span(indices[y], indices.cols));
    return indices;
}

/// The bits that `mask` picks from each pixel, stretched to the whole of a Sample.
template <typename Sample>
cv::Mat maskedPlane(const Header& header, std::uint32_t mask) {
    const int shift = std::countr_zero(mask) % 32;
    const double gain = std::numeric_limits<Sample>::max() / std::max(1.0, 1.0 * (mask >> shift));
    const std::size_t step = header.bits / 8;
    cv::Mat_<Sample> plane =
        allocatePlane(header.size, sizeof(Sample) == 1 ? Depth::UInt8 : Depth::UInt16);
    tbb::parallel_for(0, plane.rows, [&](int y) {
        const std::string_view row = header.pixels.substr(y * header.pitch());
        Sample* out = plane[y];
        if (gain == 1 && sizeof(Sample) == 1 && shift % 8 == 0 && shift < header.bits)
            cv::extractChannel(
                cv::Mat(1, plane.cols, CV_8UC(header.bits / 8), const_cast<char*>(row.data())),
                plane.row(y), shift / 8);
        else
            for (int x = 0; x < header.size.width; ++x)
                out[x] = cv::saturate_cast<Sample>(
                    gain * ((integerAt(row, x * step, step, std::endian::little) & mask) >> shift));
    });
    return plane;
}

} // namespace

Image decodeBmp(std::string_view bytes) {
    const Header header = parseHeader(bytes);
    if (!header.hasRuns() && header.pixels.size() < header.pitch() * header.size.height)
        refuseAsDamaged();
    Image image;
    if (header.masks.empty())
        image.planes =
            lookUp(header.hasRuns() ? expandRuns(header) : unpackIndices(header), header.palette);
    const bool deep = std::ranges::any_of(
        header.masks, [](std::uint32_t mask) { return std::popcount(mask) > 8; });
    for (const std::uint32_t mask : header.masks)
        image.planes.push_back(deep ? maskedPlane<std::uint16_t>(header, mask)
                                    : maskedPlane<std::uint8_t>(header, mask));
    if (header.bottomUp)
        for (cv::Mat& plane : image.planes)
            cv::flip(plane, plane, 0);
    if (image.channels() == 4)
        separateAlpha(image);
    return image;
}

} // namespace evofilter::codecs
