// Times texture maps of 2048 x 2048 pixels, from samples on the host to maps on the host, as JSON.
#include "app/engines.h"
#include "core/benchmark/harness.h"
#include "core/channels/recipe.h"
#include "core/cpu/derive.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

/// Noise fills the most bins of a histogram. In a smooth picture, pairs crowd into the same ones.
cv::Mat picture(bool smooth) {
    constexpr int side = 2048;
    cv::Mat1b samples(cv::Size(side, side) / (smooth ? 32 : 1));
    cv::RNG(1).fill(samples, cv::RNG::UNIFORM, 0, 256);
    cv::resize(samples, samples, {side, side}, 0, 0, cv::INTER_CUBIC);
    return samples;
}

/// The largest difference from the CPU's maps in the last rows, as a share of each map's peak.
double errorOf(std::span<const cv::Mat> maps, const Recipe& recipe, const Plane& band) {
    constexpr int rows = 16;
    const auto last = [](const cv::Mat& plane, int count) {
        return plane.rowRange(plane.rows - count, plane.rows);
    };
    const Plane part{last(band.samples, rows + reachOf(recipe)), band.scale};
    const std::vector<cv::Mat> expected = deriveOnCpu(recipe, {&part, 1}, {});
    double error = 0;
    for (std::size_t i = 0; i < maps.size(); ++i)
        error = std::max(error, cv::norm(last(maps[i], rows), last(expected[i], rows),
                                         cv::NORM_INF | cv::NORM_RELATIVE));
    return error;
}

std::string timeCase(const Engine& engine, const Plane& band, int window, int levels) {
    using enum TextureFeature;
    Recipe recipe;
    recipe.channels = recipe.append(Texture{
        0,
        {.window = window,
         .levels = levels,
         .features = {Homogeneity, Contrast, Asm, Mean, Variance, Correlation, Dissimilarity}}});
    const auto derive = [&] { return engine.derive(recipe, {&band, 1}, {}); };
    std::vector<cv::Mat> maps;
    const double first = secondsOf([&] { maps = derive(); });
    const double error = errorOf(maps, recipe, band);
    maps.clear();
    const double whole = medianSeconds(0.08, derive);
    recipe.channels.resize(1);
    return fmt::format(R"("window": {}, "levels": {}, "ms": {:.2f}, "msReturningOneMap": {:.2f}, )"
                       R"("firstMs": {:.1f}, "error": {:.1e})",
                       window, levels, 1e3 * whole, 1e3 * medianSeconds(0.04, derive), 1e3 * first,
                       error);
}

void run() {
    const auto engine = openEngine({}).engine;
    fmt::print(R"({{"device": "{}", "cases": [)", engine->description());
    const char* separator = "";
    for (const bool smooth : {false, true}) {
        const Plane band{picture(smooth), 255};
        for (const int levels : {32, 256})
            for (const int window : {7, 31})
                fmt::print("{}\n  {{\"picture\": \"{}\", {}}}", std::exchange(separator, ","),
                           smooth ? "smooth" : "noise", timeCase(*engine, band, window, levels));
    }
    fmt::print("\n]}}\n");
}

} // namespace
} // namespace evofilter

int main() {
    try {
        evofilter::run();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
