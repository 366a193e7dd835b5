// The table of image file formats: how to recognise each, and what it can hold.
#pragma once

#include "core/image/codecs.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace evofilter {

struct ImageFormat {
    std::string_view name{};
    /// In lower case and without the dot.
    std::vector<std::string_view> extensions{};
    /// A file starts with one of these, where `?` stands for any byte.
    std::vector<std::string_view> signatures{};
    Image (*decode)(std::string_view bytes) = nullptr;
    /// Null for a format that is only read.
    codecs::Encoded (*encode)(const Image& image, const std::string& extension) = nullptr;

    Depth shallowest = Depth::UInt8;
    Depth deepest = Depth::UInt8;
    /// 1 or 3 if it holds only grey or only colour.
    int channels = 0;
    bool alpha = false;
    bool lossy = false;
    /// Whether it holds other numbers of bands than 1 and 3.
    bool multiband = false;
    /// Whether it holds georeferencing, a no-data value and the names of bands.
    bool metadata = false;
    /// Which whites of a 16-bit image it can declare: none, those such as 4095, or any.
    enum class Whites : std::uint8_t { None, WholeBits, Any } whites = Whites::None;
    int longestSide = 1 << 20;
};

std::span<const ImageFormat> imageFormats();

/// The nearest image that `format` can hold. Adds a sentence to `notes` for each change, and throws
/// an Error that gives the cause if the values would be wrong.
Image fitToFormat(Image image, const ImageFormat& format, std::vector<std::string>& notes);

} // namespace evofilter
