// The picture that the built-in examples start from.
#include "core/examples/scene.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace evofilter {
namespace {

using Colour = cv::Vec3f;
using Canvas = cv::Mat_<Colour>;

constexpr int sceneWidth = 768;
constexpr int sceneHeight = 512;

Colour colour(unsigned hex) {
    return cv::Vec3i(static_cast<int>(hex >> 16), static_cast<int>(hex >> 8 & 0xFF),
                     static_cast<int>(hex & 0xFF));
}

constexpr unsigned ink = 0x101C2C;
constexpr unsigned paper = 0xFAF3E3;

/// The share of a pixel that lies inside an edge, from the distance of its centre inside it.
float coverage(float inside) {
    return std::clamp(inside + 0.5F, 0.0F, 1.0F);
}

void blend(Colour& pixel, const Colour& paint, float share) {
    pixel += (paint - pixel) * share;
}

/// Paints a disc that casts a soft shadow. `paint` gives the colour at an offset from the centre.
void drawDisc(Canvas& canvas, cv::Point2f centre, float radius, auto paint) {
    const float shadow = 1 + std::sqrt(radius);
    const float reach = radius + shadow + 1;
    const cv::Rect box =
        cv::Rect(centre - cv::Point2f(reach, reach), cv::Size2f(2 * reach + 1, 2 * reach + 1)) &
        cv::Rect(0, 0, sceneWidth, sceneHeight);
    for (int y = box.y; y < box.br().y; ++y)
        for (int x = box.x; x < box.br().x; ++x) {
            const cv::Point2f offset = cv::Point2f(cv::Point(x, y)) - centre;
            const float inside = radius - std::sqrt(offset.dot(offset));
            const float dark = std::clamp(1 + inside / shadow, 0.0F, 1.0F);
            canvas(y, x) *= 1 - 0.3F * dark * dark;
            if (inside > -0.5F)
                blend(canvas(y, x), paint(offset), coverage(inside));
        }
}

void drawLeaves(Canvas& canvas) {
    // From cool to warm. A leaf's colour drifts along it from one corner to the other.
    constexpr std::array palette{0x14304FU, 0x1D5C7AU, 0x23909AU, 0x7CC7B4U, 0xF4E8C8U,
                                 0xF3BE4FU, 0xEC8640U, 0xD44D42U, 0x7D2848U};
    constexpr int leaves = 4500;
    constexpr float smallest = 4.5F;
    constexpr float largest = 64;
    cv::RNG random(7);
    for (int leaf = 0; leaf < leaves; ++leaf) {
        // A density of 1 / radius^3 looks the same at every scale, as nature does.
        const float radius =
            1 / std::sqrt(random.uniform(1 / (largest * largest), 1 / (smallest * smallest)));
        const cv::Point2f centre{random.uniform(-16.0F, sceneWidth + 16.0F),
                                 random.uniform(-16.0F, sceneHeight + 16.0F)};
        const double warmth =
            (centre.x + centre.y) / (sceneWidth + sceneHeight) + random.gaussian(0.2);
        const Colour base = colour(palette[std::clamp(cvRound(warmth * 8), 0, 8)]);
        const float brightness = random.uniform(0.8F, 1.05F);
        drawDisc(canvas, centre, radius, [&](cv::Point2f offset) {
            return base * (brightness - 0.09F * (offset.x + offset.y) / radius);
        });
    }
}

void drawStar(Canvas& canvas, cv::Point2f centre, float radius) {
    constexpr float spokes = 28;
    constexpr float rim = 6;
    drawDisc(canvas, centre, radius, [&](cv::Point2f offset) {
        const float distance = std::sqrt(offset.dot(offset));
        const float phase = spokes * std::atan2(offset.y, offset.x);
        const float inSpoke = std::asin(std::sin(phase)) * distance / spokes;
        Colour paint = colour(paper);
        blend(paint, colour(ink), coverage(inSpoke) * coverage(radius - rim - distance));
        return paint;
    });
}

/// Lettering is drawn this many times too large, and shrunk to smooth its edges.
constexpr int zoom = 4;

/// The program's name, in strokes and arcs. The origin is on the baseline, in zoomed pixels.
void drawName(cv::Mat& stencil, cv::Point origin) {
    constexpr int unit = 9; // A small letter is 20 units tall.
    constexpr int pen = 4 * unit;
    const auto at = [&](int x, int y) { return origin + cv::Point(x, -y) * unit; };
    const auto line = [&](int x0, int y0, int x1, int y1) {
        cv::line(stencil, at(x0, y0), at(x1, y1), 255, pen);
    };
    const auto arc = [&](int x, int y, int radius, int from, int to) {
        cv::ellipse(stencil, at(x, y), cv::Size(radius, radius) * unit, 0, from, to, 255, pen);
    };
    const auto e = [&](int x) {
        arc(x + 10, 10, 10, 45, 360);
        line(x, 10, x + 20, 10);
    };
    e(0);
    line(26, 20, 35, 0); // v
    line(35, 0, 44, 20);
    arc(60, 10, 10, 0, 360); // o
    line(80, 0, 80, 24);     // f
    arc(88, 24, 8, 180, 275);
    line(76, 20, 87, 20);
    line(96, 0, 96, 20); // i
    line(96, 29, 96, 29);
    line(106, 0, 106, 32); // l
    line(118, 8, 118, 27); // t
    arc(126, 8, 8, 90, 180);
    line(114, 20, 126, 20);
    e(133);
    line(162, 0, 162, 20); // r
    arc(172, 10, 10, 180, 275);
}

/// Paints through a zoomed stencil that covers `area`.
void paintThrough(Canvas& canvas, cv::Rect area, const cv::Mat& stencil, const Colour& paint,
                  float opacity) {
    cv::Mat1b share;
    cv::resize(stencil, share, area.size(), 0, 0, cv::INTER_AREA);
    for (int y = 0; y < area.height; ++y)
        for (int x = 0; x < area.width; ++x)
            blend(canvas(area.y + y, area.x + x), paint, opacity * share(y, x) / 255);
}

void drawLabel(Canvas& canvas) {
    const cv::Rect area(0, 352, sceneWidth, 128);
    cv::Mat stencil(area.size() * zoom, CV_8U, cv::Scalar(255));
    paintThrough(canvas, area, stencil, colour(ink), 0.88F);

    stencil = 0;
    drawName(stencil, cv::Point(189, 88) * zoom);
    const std::string caption = "mutate, cross over, select, repeat";
    constexpr int font = cv::FONT_HERSHEY_SIMPLEX;
    constexpr double size = 0.56 * zoom;
    const int width = cv::getTextSize(caption, font, size, zoom + 1, nullptr).width;
    cv::putText(stencil, caption, {(stencil.cols - width) / 2, 116 * zoom}, font, size, 255,
                zoom + 1);
    paintThrough(canvas, area, stencil, colour(paper), 1);
}

} // namespace

cv::Mat drawScene() {
    Canvas canvas(sceneHeight, sceneWidth, colour(ink));
    drawLeaves(canvas);
    drawStar(canvas, {383.5F, 180.5F}, 124);
    drawLabel(canvas);
    cv::Mat scene;
    canvas.convertTo(scene, CV_8U);
    return scene;
}

} // namespace evofilter
