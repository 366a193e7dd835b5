// The steps between a file's channels and an Image's planes that several formats share.
#include "core/formats/codecs/pixels.h"

#include "core/base/text.h"
#include "core/formats/image_folder.h"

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

Image withProfile(Image image, std::string_view profile) {
    return withEditedMetadata(std::move(image), [&](Metadata& metadata) {
        if (!profile.empty())
            metadata.colourProfile = std::make_shared<const std::string>(profile);
    });
}

std::size_t choosePart(std::span<const Part> parts, std::string_view wanted,
                       std::string_view things, Metadata& metadata) {
    std::vector<std::string> choices;
    for (const Part& part : parts) {
        metadata.parts.push_back(part.name);
        choices.push_back(fmt::format("[{}]", part.name));
    }
    if (wanted.empty() && parts.size() > 1)
        metadata.note = fmt::format("has the {} {}. The first was used; [{}] after the file's "
                                    "name would choose that one.",
                                    things, someOf(choices), parts[1].name);
    const auto chosen = std::ranges::find_if(parts, [&, key = lowerCase(wanted)](const Part& part) {
        return key.empty() || (lowerCase(part.name) + ',').starts_with(key + ',') ||
               key == lowerCase(part.name) + ",1" || key == lowerCase(part.alias);
    });
    if (chosen == parts.end())
        throw Error("it has no '{}' among its {}: {}.", wanted, things, someOf(choices));
    if (parts.size() == 1 && wanted.empty())
        metadata.parts.clear();
    return chosen - parts.begin();
}

} // namespace evofilter::codecs
