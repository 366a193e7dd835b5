// Reads pairs from their files, and says which of their pixels count.
#pragma once

#include "core/image/image.h"

#include <span>
#include <stop_token>

namespace evofilter {

/// `files` holds a source, its target, the next source, and so on. They are read in parallel.
std::vector<ImagePair> readPairs(std::span<const std::string> files, const std::stop_token& stop);

/// Grey level times alpha, as ImagePair::weight. White counts fully, or the brightest pixel if that
/// is beyond white or nearly black, as in a mask of 0 and 1. Black on transparent is alpha alone.
cv::Mat weightsFrom(const Image& image);

/// Whether they have the size of the source, or of a target that has yet to be aligned.
bool weightsFit(const ImagePair& pair, const cv::Mat& weights);

/// Throws an Error that names both sizes unless they fit.
void requireWeightsFit(const ImagePair& pair, const cv::Mat& weights, std::string_view name);

/// The pair's weights, with 0 outside `region` of its source. Throws an Error if that leaves the
/// source.
cv::Mat weightsWithin(const ImagePair& pair, cv::Rect region);

/// From "X,Y,WxH" or "X,Y,W,H". Throws a UsageError.
cv::Rect parseRegion(std::string_view text);

} // namespace evofilter
