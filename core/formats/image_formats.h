// The table of image file formats: how to recognise each, and what it can hold.
#pragma once

#include "core/formats/codecs.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace evofilter {

/// What a file may hold beside its samples. Each is a bit.
namespace extra {
enum : std::uint16_t {
    Georeference = 1 << 0,
    BandNames = 1 << 1,
    NoData = 1 << 2,
    Calibration = 1 << 3,
    Unit = 1 << 4,
    Profile = 1 << 5,
    Exif = 1 << 6,
    Resolution = 1 << 7,
    Microscopy = 1 << 8,
    ExrHeader = 1 << 9,
    FitsHeader = 1 << 10,
    Pages = 1 << 11,
};
} // namespace extra

struct ImageFormat {
    std::string_view name{};
    /// In lower case and without the dot.
    std::vector<std::string_view> extensions{};
    /// A file starts with one of these, where `?` stands for any byte.
    std::vector<std::string_view> signatures{};
    Image (*decode)(std::string_view bytes) = nullptr;
    /// In place of `decode`, for a format whose files may hold several images.
    Image (*decodePart)(std::string_view bytes, std::string_view part) = nullptr;
    /// Null for a format that is only read.
    codecs::Encoded (*encode)(const Image& image) = nullptr;

    Depth shallowest = Depth::UInt8;
    Depth deepest = Depth::UInt8;
    /// 1 or 3 if it holds only grey or only colour.
    int channels = 0;
    bool alpha = false;
    bool lossy = false;
    /// Whether it holds other numbers of bands than 1 and 3.
    bool multiband = false;
    int extras = 0;
    /// Which whites of a 16-bit image it can declare: none, those such as 4095, or any.
    enum class Whites : std::uint8_t { None, WholeBits, Any } whites = Whites::None;
    int longestSide = 1 << 20;
};

std::span<const ImageFormat> imageFormats();

/// The nearest image that `format` can hold. Adds a sentence to `notes` for each change and one for
/// all that is left out, and throws an Error that gives the cause if the values would be wrong.
Image fitToFormat(const Image& image, const ImageFormat& format, std::vector<std::string>& notes);

} // namespace evofilter
