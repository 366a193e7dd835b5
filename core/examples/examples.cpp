// The built-in pairs, drawn by code so that a new user needs no files.
#include "core/examples/examples.h"

#include "core/base/text.h"
#include "core/examples/fields.h"
#include "core/examples/mosaic.h"
#include "core/examples/scene.h"
#include "core/examples/streets.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

cv::Mat greyScene() {
    cv::Mat grey;
    cv::cvtColor(drawScene(), grey, cv::COLOR_RGB2GRAY);
    return grey;
}

cv::Mat filtered(const cv::Mat& pixels, cv::InputArray mask, double bias = 0) {
    cv::Mat output;
    cv::filter2D(pixels, output, -1, mask, {-1, -1}, bias);
    return output;
}

cv::Mat gaussian(int size, double sigma) {
    const cv::Mat column = cv::getGaussianKernel(size, sigma);
    return column * column.t();
}

Image imageOf(const cv::Mat& pixels, std::string name) {
    Image image{.name = std::move(name)};
    cv::split(pixels, image.planes);
    return image;
}

ImagePair drawBlur() {
    const cv::Mat scene = drawScene();
    return {imageOf(scene, "scene"), imageOf(filtered(scene, gaussian(5, 1.4)), "blurred scene")};
}

ImagePair drawEmboss() {
    const cv::Mat scene = drawScene();
    const cv::Matx33d mask(-1, -0.5, 0, -0.5, 0.5, 0.5, 0, 0.5, 1);
    return {imageOf(scene, "scene"), imageOf(filtered(scene, mask, 64), "embossed scene")};
}

ImagePair drawEdges() {
    const cv::Mat scene = greyScene();
    const cv::Matx33d laplacian(-1, -1, -1, -1, 8, -1, -1, -1, -1);
    return {imageOf(scene, "scene"), imageOf(filtered(scene, laplacian), "edges of the scene")};
}

ImagePair drawDeblur() {
    const cv::Mat scene = greyScene();
    return {imageOf(filtered(scene, gaussian(7, 1.1)), "blurred scene"), imageOf(scene, "scene")};
}

ImagePair drawDenoise() {
    const cv::Mat scene = greyScene();
    cv::Mat noise(scene.size(), CV_16S);
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 25);
    cv::Mat noisy;
    cv::add(scene, noise, noisy, cv::noArray(), CV_8U);
    return {imageOf(noisy, "noisy scene"), imageOf(scene, "scene")};
}

ImagePair drawDespeckle() {
    const cv::Mat scene = greyScene();
    cv::Mat tenths(scene.size(), CV_8U);
    cv::RNG(1).fill(tenths, cv::RNG::UNIFORM, 0, 10);
    cv::Mat speckled = scene.clone();
    speckled.setTo(0, tenths == 0);
    speckled.setTo(255, tenths == 1);
    return {imageOf(speckled, "speckled scene"), imageOf(scene, "scene")};
}

ImagePair drawCube() {
    const Fields fields = drawFields();
    return {fields.cube, fields.strokes};
}

constexpr Settings labelsFromRandom() {
    Settings settings = defaultsFor(ModelKind::Labels);
    settings.loss = Loss::CrossEntropy; // F1 is content with the first map that fits the strokes
    settings.generations = 500;
    settings.start = Start::Random;
    return settings;
}

constexpr Settings labelsOnBlack() {
    Settings settings = labelsFromRandom();
    settings.unlabelled = std::optional(Label());
    return settings;
}

constexpr Settings labelsByLayout() {
    Settings settings = labelsFromRandom();
    settings.channels.kinds = std::optional(Subset<ChannelKind>::of({ChannelKind::Layout}));
    return settings;
}

template <int Seed>
constexpr Example street(std::string_view name) {
    return {name, {}, {}, labelsByLayout(), [] { return drawStreet(Seed); }};
}

constexpr std::array moreStreets{street<2>("streets-2"), street<3>("streets-3"),
                                 street<4>("streets-4"), street<5>("streets-5"),
                                 street<6>("streets-6")};

constexpr Settings programFromRandom() {
    Settings settings = defaultsFor(ModelKind::Programs);
    settings.start = Start::Random;
    settings.vocabulary.mostNodes = 40; // a tree that can be read without zooming
    return settings;
}

constexpr Settings labelsByTexture() {
    Settings settings = labelsFromRandom();
    settings.channels = {.kinds =
                             Subset<ChannelKind>::of({ChannelKind::Scales, ChannelKind::Texture})};
    return settings;
}

constexpr Settings fromRandom(int side) {
    return {.size = {side, side}, .start = Start::Random};
}

} // namespace

std::span<const Example> examples() {
    static constexpr auto all = std::to_array<Example>({
        {"blur", "Recover a blur",
         "The target is a Gaussian blur of the source. Watch a bell grow out of random weights.",
         fromRandom(5), drawBlur},
        {"emboss", "Recover an emboss",
         "The target is lit from one corner. The mask turns lopsided, and the bias rises to 64.",
         fromRandom(3), drawEmboss},
        {"edges", "Recover an edge detector",
         "About half of the target is clipped to black, yet the mask settles on 8 in a ring of -1.",
         fromRandom(3), drawEdges},
        {"deblur", "Undo a blur",
         "No mask can undo a blur exactly. Watch the spokes of the star sharpen towards its "
         "centre.",
         fromRandom(7), drawDeblur},
        {"denoise", "Remove noise",
         "The mask finds the balance between smoothing the noise away and keeping the edges.",
         fromRandom(5), drawDenoise},
        {"despeckle", "Remove salt and pepper",
         "No mask can do this. Watch a formula learn to mend only the pixels that are black or "
         "white.",
         programFromRandom(), drawDespeckle},
        {"cube", "Map materials in a spectral cube",
         "Five materials in 64 bands, and a few strokes on each. Clay looks just like soil, until "
         "you point at it and see its spectrum.",
         labelsOnBlack(), drawCube},
        {"mosaic", "Tell textures apart",
         "Four textures of equal brightness, and eight strokes to learn them from.",
         labelsByTexture(), drawMosaic},
        {"streets", "Find ground, walls and sky",
         "Six streets, in which green is the ground, red what stands on it, and blue the sky.",
         labelsByLayout(), [] { return drawStreet(1); }, moreStreets.data(), moreStreets.size()},
    });
    return all;
}

const Example& example(std::string_view name) {
    for (const Example& each : examples())
        for (const Example& further : each.more())
            if (further.name == name)
                return further;
    return entryNamed(examples(), name, "example");
}

} // namespace evofilter
