// The steps between a file's channels and an Image's planes that several formats share.
#include "core/image/codecs/pixels.h"

#include "core/image/metadata.h"

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter::codecs {

Image deinterleaved(const cv::Mat& pixels) {
    if (pixels.channels() == 1)
        return {.planes = {pixels}};
    Image image{.planes = allocatePlanes(pixels.size(), depthOf(pixels), pixels.channels())};
    cv::split(pixels, image.planes.data());
    if (pixels.channels() % 2 == 0)
        separateAlpha(image);
    return image;
}

std::vector<cv::Mat> planesAndAlpha(const Image& image) {
    std::vector<cv::Mat> bands = image.planes;
    if (!image.alpha.empty())
        bands.push_back(image.alpha);
    return bands;
}

void separateAlpha(Image& image) {
    image.alpha = image.planes.back();
    image.planes.pop_back();
}

std::vector<cv::Mat> lookUp(const cv::Mat& indices, std::vector<cv::Vec3b> palette) {
    const bool grey = std::ranges::all_of(
        palette, [](const cv::Vec3b& colour) { return colour == cv::Vec3b::all(colour[0]); });
    palette.resize(static_cast<std::size_t>(nominalScale(depthOf(indices))) + 1);
    std::vector<cv::Mat> planes = allocatePlanes(indices.size(), Depth::UInt8, grey ? 1 : 3);
    for (int y = 0; y < indices.rows; ++y) {
        const cv::Mat1w row(indices.row(y));
        for (int c = 0; c < std::ssize(planes); ++c)
            std::transform(row[0], row[0] + row.cols, planes[c].ptr(y),
                           [&](std::uint16_t index) { return palette[index][c]; });
    }
    return planes;
}

void mixInks(std::vector<cv::Mat>& planes) {
    const cv::Mat black = planes.back();
    planes.pop_back();
    for (cv::Mat& plane : planes)
        cv::multiply(plane, black, plane, 1 / nominalScale(depthOf(black)));
}

void unpremultiply(Image& image) {
    cv::Mat cover = image.alpha.clone();
    cover.setTo(nominalScale(image.depth()), image.alpha == 0);
    for (cv::Mat& plane : image.planes)
        cv::divide(plane, cover, plane, nominalScale(image.depth()));
}

void declareWhite(Image& image, int white) {
    const double gain = nominalScale(image.depth()) / white;
    if (gain == 1)
        return;
    image.alpha.convertTo(image.alpha, -1, gain);
    Metadata metadata = metadataOf(image);
    if (image.depth() == Depth::UInt16) {
        metadata.declaredWhite = white;
    } else {
        for (cv::Mat& plane : image.planes)
            plane.convertTo(plane, -1, gain);
        if (metadata.noData)
            metadata.noData = std::nearbyint(*metadata.noData * gain);
    }
    image = withMetadata(std::move(image), std::move(metadata));
}

void unpackRow(std::string_view packed, int bits, std::span<uchar> out) {
    for (std::size_t x = 0, bit = 0; x < out.size(); ++x, bit += bits)
        out[x] = static_cast<uchar>(packed[bit / 8] << bit % 8) >> (8 - bits);
}

std::string firstOf(std::uint64_t count, std::string_view things) {
    return count > 1 ? fmt::format("has {} {}; the first was used.", count, things) : "";
}

} // namespace evofilter::codecs
