// The spectral cube among the built-in examples.
#include "core/examples/fields.h"

#include "core/image/metadata.h"

#include <opencv2/imgproc.hpp>

#include <span>

namespace evofilter {
namespace {

constexpr int width = 384;
constexpr int height = 256;
constexpr int bands = 64;
constexpr int patches = 40;

double bell(double nanometres, double centre, double deviation) {
    return std::exp(-0.5 * std::pow((nanometres - centre) / deviation, 2));
}

double rise(double nanometres, double centre, double length) {
    return 1 / (1 + std::exp((centre - nanometres) / length));
}

double water(double nm) {
    return 0.02 + 0.12 * bell(nm, 480, 130);
}
double leaves(double nm) {
    return 0.04 + 0.08 * bell(nm, 550, 40) + 0.46 * rise(nm, 720, 18) - 0.33 * rise(nm, 1380, 90) -
           0.14 * bell(nm, 1450, 60) - 0.12 * bell(nm, 1940, 70);
}
double roofs(double nm) {
    return 0.45 - 0.2 * rise(nm, 1100, 300) - 0.1 * bell(nm, 1720, 50);
}
double soil(double nm) {
    return 0.08 + 0.36 * rise(nm, 900, 260) - 0.06 * bell(nm, 1920, 60);
}
/// Soil but for two narrow dips, which false colour misses.
double clay(double nm) {
    return soil(nm) - 0.12 * bell(nm, 2200, 35) - 0.08 * bell(nm, 950, 35);
}

struct Material {
    double (*reflectance)(double nanometres);
    std::array<std::uint8_t, 3> colour;
};

constexpr auto materials = std::to_array<Material>({{water, {60, 130, 230}},
                                                    {leaves, {70, 190, 90}},
                                                    {roofs, {225, 225, 235}},
                                                    {soil, {235, 185, 70}},
                                                    {clay, {215, 80, 110}}});

cv::Mat1f smoothNoise(cv::RNG& random, int grain, double deviation) {
    cv::Mat1f noise(height / grain, width / grain);
    random.fill(noise, cv::RNG::NORMAL, 0, deviation);
    cv::resize(noise, noise, {width, height}, 0, 0, cv::INTER_CUBIC);
    return noise;
}

/// Each pixel has the material of the nearest centre, by a distance that makes borders wander.
cv::Mat1b layOut(std::span<const cv::Point> centres, cv::RNG& random) {
    const cv::Mat1f right = smoothNoise(random, 32, 6);
    const cv::Mat1f down = smoothNoise(random, 32, 6);
    cv::Mat1b map(height, width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const cv::Point2d place(x + 1.0 * right(y, x), y + 1.0 * down(y, x));
            const auto nearest = std::ranges::min_element(
                centres, {}, [&](cv::Point2d centre) { return cv::norm(centre - place); });
            map(y, x) = (nearest - centres.begin()) % std::ssize(materials);
        }
    }
    return map;
}

Image cubeOf(const cv::Mat1b& map, cv::RNG& random) {
    const cv::Mat1f light = 1 + smoothNoise(random, 64, 0.12) + smoothNoise(random, 4, 0.06);
    std::array<cv::Mat1f, materials.size()> shares;
    for (int material = 0; material < std::ssize(materials); ++material) {
        cv::GaussianBlur(cv::Mat1f(cv::Mat(map == material)), shares.at(material), {}, 0.8);
        shares.at(material) = shares.at(material).mul(light, 1.0 / 255);
    }
    Image cube{.name = "fields"};
    Metadata metadata{.wavelengthUnit = "nm"};
    for (int band = 0; band < bands; ++band) {
        constexpr double white = 60000;
        const double nanometres = 420 + 32 * band;
        cv::Mat1f samples(height, width);
        random.fill(samples, cv::RNG::NORMAL, 0, 200 + 3 * band);
        for (std::size_t i = 0; i < materials.size(); ++i)
            samples += shares.at(i) * (white * materials.at(i).reflectance(nanometres));
        cube.planes.push_back(cv::Mat1w(samples));
        metadata.bands.push_back({.wavelength = nanometres});
    }
    return withMetadata(std::move(cube), std::move(metadata));
}

Image coloured(const cv::Mat1b& map, const cv::Mat& where, std::string name) {
    Image image{.name = std::move(name)};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        image.planes.push_back(cv::Mat1b(height, width, std::uint8_t{0}));
        for (int material = 0; material < std::ssize(materials); ++material)
            image.planes.back().setTo(materials.at(material).colour.at(channel),
                                      (map == material) & where);
    }
    return image;
}

} // namespace

Fields drawFields() {
    cv::RNG random(5);
    std::vector<cv::Point> centres(patches);
    for (cv::Point& centre : centres)
        centre = {random.uniform(8, width - 8), random.uniform(8, height - 8)};
    const cv::Mat1b map = layOut(centres, random);

    cv::Mat1b painted(height, width, std::uint8_t{0});
    for (std::size_t patch = 0; patch < 3 * materials.size(); ++patch) {
        const cv::Point reach{random.uniform(8, 14), random.uniform(-10, 10)};
        cv::Mat1b stroke(height, width, std::uint8_t{0});
        cv::line(stroke, centres[patch] - reach, centres[patch] + reach, 255, 4);
        painted |= stroke & (map == map(centres[patch]));
    }
    return {cubeOf(map, random), coloured(map, cv::Mat1b(height, width, 255), "materials"),
            coloured(map, painted, "strokes")};
}

} // namespace evofilter
