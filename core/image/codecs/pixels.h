// The steps between a file's channels and an Image's planes that several formats share.
#pragma once

#include "core/image/image.h"

#include <span>

namespace evofilter::codecs {

/// From one matrix of several channels. The last of two or four is the alpha.
Image deinterleaved(const cv::Mat& pixels);
/// The planes and then the alpha, if there is one.
std::vector<cv::Mat> planesAndAlpha(const Image& image);
/// Makes the last plane the alpha.
void separateAlpha(Image& image);

/// Red, green and blue, or one plane if all the colours are grey. Indices beyond the palette are
/// black.
std::vector<cv::Mat> lookUp(const cv::Mat& indices, std::vector<cv::Vec3b> palette);

/// Four planes of the light that cyan, magenta, yellow and black let through become red, green
/// and blue.
void mixInks(std::vector<cv::Mat>& planes);

void unpremultiply(Image& image);

/// For a file whose white is below its depth's. Up to 8 bits, which only save room, are stretched
/// to 255. Deeper samples are measurements: they keep their values, and the image gets that white.
void declareWhite(Image& image, int white);

/// One byte for each of `out`'s pixels, from samples of 1 to 8 bits that start at a byte's top.
void unpackRow(std::string_view packed, int bits, std::span<uchar> out);

/// The note on a file of which only the first page, frame or part was read.
std::string firstOf(std::uint64_t count, std::string_view things);

} // namespace evofilter::codecs
