// The part of an image that is on screen, and how to get its pixels at a bounded cost.
#include "core/image/patch.h"

#include "core/base/integers.h"
#include "core/image/metadata.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

/// The middles of `count` equal parts of `length`.
std::vector<int> evenlySpread(int length, int count) {
    std::vector<int> places(count);
    for (int part = 0; part < count; ++part)
        places[part] = static_cast<int>((part + 0.5) * length / count);
    return places;
}

void appendColumns(const cv::Mat& row, const std::vector<int>& columns, cv::Mat& rows) {
    if (row.empty())
        return;
    cv::Mat picked(1, static_cast<int>(columns.size()), row.type());
    withSampleType(depthOf(row), [&]<typename Sample>(Sample /*zero*/) {
        std::ranges::transform(columns, picked.ptr<Sample>(),
                               [samples = row.ptr<Sample>()](int x) { return samples[x]; });
    });
    rows.push_back(picked);
}

} // namespace

cv::Size Patch::size() const {
    return {divideUp(region.width, step), divideUp(region.height, step)};
}

Patch patchFor(cv::Rect2d visible, double scale) {
    constexpr double margin = 0.15;
    // Far beyond any image, and far from overflow.
    constexpr double farthest = 1 << 29;
    const int step = static_cast<int>(std::clamp(1 / scale, 1.0, farthest / 64));
    const double grid = 32.0 * step;
    const auto onGrid = [&](double cells) {
        return static_cast<int>(std::clamp(cells * grid, 0.0, farthest));
    };
    const cv::Point2d around(margin * visible.width, margin * visible.height);
    const cv::Point2d first = (visible.tl() - around) / grid;
    const cv::Point2d last = (visible.br() + around) / grid;
    return {{cv::Point(onGrid(std::floor(first.x)), onGrid(std::floor(first.y))),
             cv::Point(onGrid(std::ceil(last.x)), onGrid(std::ceil(last.y)))},
            step};
}

std::vector<Patch> bandsOf(const Patch& patch) {
    const auto& [region, step] = patch;
    const int rows = step * std::max(1, (1 << 20) / region.width / step);
    std::vector<Patch> bands;
    for (int y = region.y; y < region.br().y; y += rows)
        bands.push_back({cv::Rect(region.x, y, region.width, rows) & region, step});
    return bands;
}

Image cropped(Image image, cv::Rect part) {
    for (cv::Mat& plane : image.planes)
        plane = plane(part);
    if (!image.alpha.empty())
        image.alpha = image.alpha(part);
    image.laterPages.reset();
    if (part.tl() == cv::Point() || !image.metadata)
        return image;
    return withEditedMetadata(std::move(image), [&](Metadata& metadata) {
        metadata.georeference = metadata.georeference.from(part.tl());
        metadata.origin += part.tl();
    });
}

PixelSource pixelsOf(const Image& image) {
    return [image](cv::Rect region) { return cropped(image, region); };
}

Image sampled(const PixelSource& pixels, const Patch& patch) {
    const cv::Rect region = patch.region;
    const std::vector<int> columns =
        evenlySpread(region.width, std::min(region.width, 2 * patch.size().width));
    Image sample;
    for (const int y : evenlySpread(region.height, patch.size().height)) {
        const Image row = pixels({region.x, region.y + y, region.width, 1});
        sample.planes.resize(row.planes.size());
        for (int channel = 0; channel < row.channels(); ++channel)
            appendColumns(row.planes[channel], columns, sample.planes[channel]);
        appendColumns(row.alpha, columns, sample.alpha);
    }
    return sample;
}

} // namespace evofilter
