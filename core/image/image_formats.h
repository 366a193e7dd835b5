// The table of image file formats: how to recognise each, and what it can hold.
#pragma once

#include "core/image/image.h"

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
    std::string (*encode)(const Image& image, const std::string& extension) = nullptr;

    Depth shallowest = Depth::UInt8;
    Depth deepest = Depth::UInt8;
    /// 1 or 3 if it holds only grey or only colour.
    int channels = 0;
    bool alpha = false;
    bool lossy = false;
    int longestSide = 1 << 20;
};

std::span<const ImageFormat> imageFormats();

/// The nearest image that `format` can hold. Adds a sentence to `notes` for each change, and throws
/// an Error that gives the cause if the values would be wrong.
Image fitToFormat(Image image, const ImageFormat& format, std::vector<std::string>& notes);

} // namespace evofilter
