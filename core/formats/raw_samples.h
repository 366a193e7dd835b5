// Uncompressed samples, as NumPy, ENVI, PNM and PFM files store them.
#pragma once

#include "core/image/depth.h"

#include <opencv2/core/mat.hpp>

#include <bit>
#include <optional>
#include <string_view>
#include <vector>

namespace evofilter {

struct SampleFormat {
    enum class Kind : std::uint8_t { Bool, Unsigned, Signed, Float };

    Kind kind = Kind::Unsigned;
    /// 1, 2, 4 or 8, and not 1 for a float.
    int bytes = 1;
    std::endian order = std::endian::little;

    /// Signed and wider samples become floats with the same values.
    [[nodiscard]] Depth depth() const;
};

/// Where the samples of an image lie. Each step is counted in samples.
struct RawLayout {
    SampleFormat format{};
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t bands = 1;
    std::size_t xStep = bands;
    std::size_t yStep = width * bands;
    std::size_t bandStep = 1;
    /// Samples that have more digits than a float are compared with this before they are rounded.
    std::optional<double> noData{};
};

/// `data` must hold whole samples. True is 1.
std::vector<double> rawValues(std::string_view data, SampleFormat format);

/// True is white. Throws an Error that gives the cause if the layout is beyond the limits or `data`
/// is too short for it.
std::vector<cv::Mat> rawPlanes(std::string_view data, const RawLayout& layout);

/// `header` and then the planes' samples, pixel by pixel.
std::string withRawSamples(std::string header, const std::vector<cv::Mat>& planes,
                           std::endian order);

} // namespace evofilter
