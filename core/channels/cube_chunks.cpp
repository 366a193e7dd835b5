// Cuts a cube into the runs of pixels from which the engines add up its moments.
#include "core/channels/cube_chunks.h"

#include "core/base/integers.h"
#include "core/image/metadata.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace evofilter {
namespace {

template <typename Sample>
void copyRun(const cv::Mat& plane, int first, int count, Sample* out) {
    for (int y = first / plane.cols, x = first % plane.cols; count > 0; ++y, x = 0) {
        const int length = std::min(count, plane.cols - x);
        out = std::copy_n(plane.ptr<Sample>(y) + x, length, out);
        count -= length;
    }
}

/// A CPU foresees the reading of a few planes at a time, but not of hundreds.
template <typename Sample>
void prefetchRun(const cv::Mat& plane, cv::Point first) {
    constexpr int cacheLine = 64 / sizeof(Sample);
    for (int x = first.x; x < std::min(plane.cols, first.x + chunkPixels); x += cacheLine)
        __builtin_prefetch(plane.ptr<Sample>(first.y) + x);
}

template <typename Sample>
int copySamples(const Image& cube, int first, Sample* out) {
    constexpr int bandsAhead = 4;
    const int width = cube.size().width;
    const int count = std::min(chunkPixels, cube.size().area() - first);
    const std::optional<double> noData = metadataOf(cube).noData;

    // As wide as a sample, so that the loops below are vectorised.
    using Flag = std::conditional_t<std::is_integral_v<Sample>, Sample, int>;
    std::array<Flag, chunkPixels> unknown{};
    std::fill(unknown.begin() + count, unknown.end(), 1);
    const auto mark = [&](const cv::Mat& plane, Sample* row, auto isUnknown) {
        copyRun(plane, first, count, row);
        for (int i = 0; i < count; ++i)
            unknown[i] |= isUnknown(row[i]) ? 1 : 0;
    };
    if (!cube.alpha.empty())
        mark(cube.alpha, out, [](Sample alpha) { return !(alpha > 0); });
    for (int band = 0; band < cube.channels(); ++band) {
        if (band + bandsAhead < cube.channels())
            prefetchRun<Sample>(cube.planes[band + bandsAhead], {first % width, first / width});
        Sample* row = out + band * chunkPixels;
        if constexpr (!std::is_integral_v<Sample>)
            mark(cube.planes[band], row, [](Sample sample) { return !std::isfinite(sample); });
        else if (noData)
            mark(cube.planes[band], row,
                 [none = static_cast<Sample>(*noData)](Sample sample) { return sample == none; });
        else
            copyRun(cube.planes[band], first, count, row);
    }

    const auto known = static_cast<int>(std::ranges::count(unknown, 0));
    for (int band = 0; known < chunkPixels && band < cube.channels(); ++band, out += chunkPixels)
        for (int i = 0; i < chunkPixels; ++i)
            out[i] = unknown[i] != 0 ? 0 : out[i];
    return known;
}

} // namespace

int chunksOf(const Image& cube) {
    return divideUp(cube.size().area(), chunkPixels);
}

int copyChunk(const Image& cube, int chunk, void* out) {
    return withSampleType(cube.depth(), [&]<typename Sample>(Sample) {
        return copySamples(cube, chunk * chunkPixels, static_cast<Sample*>(out));
    });
}

} // namespace evofilter
