// Fills the pixels that are transparent or have no data, so that a filter can read across them.
#include "core/apply/gaps.h"

#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/patch.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for_each.h>

namespace evofilter {
namespace {

/// The hidden pixels that are 1, 2 and so on up to `farthest` steps from a visible one.
std::vector<std::vector<cv::Point>> ringsOf(const cv::Mat1f& distances, int farthest) {
    std::vector<std::vector<cv::Point>> rings(farthest);
    for (int y = 0; y < distances.rows; ++y)
        for (int x = 0; x < distances.cols; ++x)
            if (const float distance = distances(y, x); distance > 0 && distance <= farthest)
                rings[static_cast<std::size_t>(distance) - 1].emplace_back(x, y);
    return rings;
}

template <typename Sample>
void fillFromNearer(cv::Mat_<Sample>& plane, const cv::Mat1f& distances, cv::Point at) {
    const cv::Rect around = cv::Rect(at.x - 1, at.y - 1, 3, 3) & cv::Rect({}, plane.size());
    double sum = 0;
    int count = 0;
    for (int y = around.y; y < around.br().y; ++y) {
        for (int x = around.x; x < around.br().x; ++x) {
            if (distances(y, x) < distances(at)) {
                sum += plane(y, x);
                ++count;
            }
        }
    }
    plane(at) = cv::saturate_cast<Sample>(sum / std::max(count, 1));
}

} // namespace

std::optional<FilledPart> withGapsFilled(const Image& image, cv::Rect region, int reach,
                                         Border border) {
    if (reach == 0 || (image.alpha.empty() && !metadataOf(image).noData))
        return std::nullopt;
    const cv::Rect part = reachedPart(region, {4 * reach + 1, 4 * reach + 1}, border, image.size());
    Image filled = cropped(image, part);
    const cv::Mat visible = visiblePixels(filled);
    if (visible.empty())
        return std::nullopt;

    cv::Mat1f distances;
    cv::distanceTransform(~visible, distances, cv::DIST_C, 3);
    // Wrapping brings the far side of the image within reach.
    const bool wraps = border == Border::Wrap && part.size() == image.size();
    const auto rings = ringsOf(distances, wraps ? std::max(part.width, part.height) : reach);
    tbb::parallel_for_each(filled.planes, [&](cv::Mat& plane) {
        std::exchange(plane, cv::Mat()).copyTo(plane, visible);
        withSampleType(depthOf(plane), [&]<typename Sample>(Sample) {
            cv::Mat_<Sample> samples(plane);
            for (const std::vector<cv::Point>& ring : rings)
                for (const cv::Point at : ring)
                    fillFromNearer(samples, distances, at);
        });
    });
    filled.alpha.release();
    return FilledPart{
        withEditedMetadata(std::move(filled), [](Metadata& own) { own.noData.reset(); }),
        region - part.tl()};
}

} // namespace evofilter
