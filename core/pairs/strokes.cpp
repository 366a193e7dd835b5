// Labels that are painted with a brush.
#include "core/pairs/strokes.h"

#include "core/image/label_map.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

Depth depthToHold(const Label& label) {
    const auto fits = [&](Depth depth) {
        return std::ranges::all_of(label.samples, [&](float sample) {
            return sample >= 0 && sample <= nominalScale(depth) && sample == std::round(sample);
        });
    };
    if (fits(Depth::UInt8))
        return Depth::UInt8;
    return fits(Depth::UInt16) ? Depth::UInt16 : Depth::Float32;
}

/// With samples of its own, and the depth and the colours that the strokes need.
Image canvasFor(const ImagePair& pair, std::span<const Stroke> strokes) {
    const Image& target = pair.target;
    Depth depth = target.empty() ? Depth::UInt8 : target.depth();
    int channels = std::max(1, target.channels());
    for (const Stroke& stroke : strokes) {
        const Label label = stroke.label.value_or(Label());
        depth = std::max(depth, depthToHold(label));
        channels = std::max(channels, label.isGrey() ? 1 : 3);
    }

    const Image& model = target.empty() ? pair.source : target;
    Image canvas{.name = target.empty() ? "painted labels" : target.name};
    canvas.alpha = cv::Mat::zeros(model.size(), matType(depth));
    for (int channel = 0; channel < channels; ++channel) {
        cv::Mat& plane = canvas.planes.emplace_back();
        (target.empty() ? canvas.alpha : target.planes[channel % target.channels()])
            .convertTo(plane, matType(depth));
    }
    if (!target.empty())
        canvas.alpha.setTo(nominalScale(depth), visiblePixels(target));
    return withMetadata(std::move(canvas), placeOf(model));
}

void draw(cv::Mat& plane, const Stroke& stroke, cv::Point origin, double value) {
    cv::Point last = stroke.points.front();
    for (const cv::Point point : stroke.points)
        cv::line(plane, std::exchange(last, point) - origin, point - origin, value,
                 // OpenCV's lines are a pixel wider than their thickness.
                 std::max(1, stroke.width - 1));
}

/// A class is erased from every page, and the brush is for the first.
Image paintedPage(const ImagePair& pair, std::span<const Stroke> strokes, cv::Point origin,
                  bool first) {
    Image map = canvasFor(pair, strokes);
    for (const Stroke& stroke : strokes) {
        const Label label = stroke.label.value_or(Label());
        if (stroke.points.empty())
            map.alpha.setTo(0, classNumbers(map, {&label, 1}) != noClass);
        if (stroke.points.empty() || !first)
            continue;
        for (int channel = 0; channel < map.channels(); ++channel)
            draw(map.planes[channel], stroke, origin, label.samples[channel % 3]);
        draw(map.alpha, stroke, origin, stroke.label ? nominalScale(map.depth()) : 0);
    }
    return map;
}

} // namespace

Image paintedTarget(const ImagePair& pair, std::span<const Stroke> strokes, cv::Point origin) {
    bool first = true;
    return withEachPage(pair.target, [&](const Image& page) {
        return paintedPage({pair.source, page}, strokes, origin, std::exchange(first, false));
    });
}

} // namespace evofilter
