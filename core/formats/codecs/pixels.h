// The steps between a file's channels and an Image's planes that several formats share.
#pragma once

#include "core/formats/codecs.h"

#include <span>

namespace evofilter::codecs {

/// From one matrix of several channels. The last of two or four is the alpha.
Image deinterleaved(const cv::Mat& pixels);
/// The planes and then the alpha, if there is one.
std::vector<cv::Mat> planesAndAlpha(const Image& image);
/// Makes the last plane the alpha.
void separateAlpha(Image& image);

/// Four planes of the light that cyan, magenta, yellow and black let through become red, green
/// and blue.
void mixInks(std::vector<cv::Mat>& planes);

void unpremultiply(Image& image);

/// For a file whose white is below its depth's. Up to 8 bits, which only save room, are stretched
/// to 255. Deeper samples are measurements: they keep their values, and the image gets that white.
void declareWhite(Image& image, int white);

/// With an ICC profile, unless that is empty.
Image withProfile(Image image, std::string_view profile);

struct Part {
    std::string name{};
    /// Another way to ask for it.
    std::string alias{};
};

/// The place of the part that is `wanted`, or else of the first, which the metadata's note then
/// tells. `things` is what the parts are.
std::size_t choosePart(std::span<const Part> parts, std::string_view wanted,
                       std::string_view things, Metadata& metadata);

} // namespace evofilter::codecs
