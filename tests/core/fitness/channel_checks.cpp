// What every engine must get right about derived channels.
#include "core/apply/channels.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/channels/recipe.h"
#include "core/image/plane.h"
#include "tests/core/fitness/engine_checks.h"
#include "tests/support/pictures.h"
#include "tests/support/texture_oracle.h"

#include <QSize>
#include <QTest>
#include <opencv2/imgproc.hpp>

#include <numeric>

namespace evofilter::test {
namespace {

std::vector<cv::Mat> derived(const Engine& engine, const Stage& stage,
                             const std::vector<Plane>& bands) {
    Recipe recipe{.bands = static_cast<int>(bands.size())};
    recipe.channels = recipe.append(stage);
    return engine.derive(recipe, bands, {});
}

bool near(const cv::Mat& found, const cv::Mat1d& expected, double tolerance) {
    return cv::checkRange(found) && cv::norm(cv::Mat1d(found), expected, cv::NORM_INF) <= tolerance;
}

TextureOptions withAllFeatures(TextureOptions options) {
    for (std::size_t feature = 0; feature < names(TextureFeature{}).size(); ++feature)
        options.features.push_back(static_cast<TextureFeature>(feature));
    return options;
}

/// From left to right: white, nearly white, noise, and a photograph.
cv::Mat1b patchwork(cv::Size size) {
    cv::Mat1b samples = photoImage(size).planes.front();
    const int part = size.width / 4;
    cv::RNG random(2);
    if (part > 0) {
        samples.colRange(0, part) = 255;
        random.fill(samples.colRange(part, 2 * part), cv::RNG::UNIFORM, 254, 256);
        random.fill(samples.colRange(2 * part, 3 * part), cv::RNG::UNIFORM, 0, 256);
    }
    return samples;
}

/// So many, evenly spread from the first to the last.
std::vector<int> spread(int size, int most) {
    std::vector<int> places(std::min(size, most));
    for (int i = 1; i < std::ssize(places); ++i)
        places[i] = i * (size - 1) / static_cast<int>(places.size() - 1);
    return places;
}

/// Every kind of stage, each reading the ones before.
Recipe chainedRecipe() {
    Recipe recipe{.bands = 3};
    const int luma = recipe.append(Mix{"luma", {0, 1, 2}, {0.3F, 0.6F, 0.1F}, {0}}).front();
    const std::vector<int> maps =
        recipe.append(Texture{luma, withAllFeatures({.window = 5, .directions = {135}})});
    const std::vector<int> scales = recipe.append(Scales{{maps[8]}, {1}});
    recipe.channels = {scales[3], 1, luma};
    recipe.channels.insert(recipe.channels.end(), maps.begin(), maps.end());
    return recipe;
}

} // namespace

void EngineChecks::mixesPlanes() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const cv::Size size(301, 9);
    const std::vector<Plane> bands{
        {photoImage(size).planes[0], 255},
        {photoImage(size, Depth::UInt16, 1, 2).planes[0], 65535},
        {photo(size * 2, 3)(cv::Rect({5, 3}, size)), 2},
    };
    for (const Activation activation : {Activation::None, Activation::Rectified}) {
        Mix mix{"unit", {2, 0, 1}, std::vector<float>(33), std::vector<float>(11), activation};
        cv::RNG(1).fill(mix.weights, cv::RNG::UNIFORM, -1, 1);
        cv::RNG(2).fill(mix.biases, cv::RNG::UNIFORM, -0.2, 0.2);
        const std::vector<cv::Mat> planes = derived(*engine(), mix, bands);
        QCOMPARE(planes.size(), mix.biases.size());
        for (std::size_t output = 0; output < planes.size(); ++output) {
            cv::Mat1d sum(size, mix.biases[output]);
            for (int i = 0; i < 3; ++i)
                sum += cv::Mat1d(bands[mix.inputs[i]].values()) * mix.weights[3 * output + i];
            if (activation == Activation::Rectified)
                sum = cv::max(sum, 0);
            QVERIFY(near(planes[output], sum, 1e-6));
        }
    }
}

void EngineChecks::findsScalesAsOpenCvDoes_data() {
    QTest::addColumn<QSize>("size");
    QTest::newRow("several blocks") << QSize(401, 135);
    QTest::newRow("smaller than the bell") << QSize(5, 3);
    QTest::newRow("one pixel") << QSize(1, 1);
}

void EngineChecks::findsScalesAsOpenCvDoes() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    QFETCH(const QSize, size);
    const cv::Rect area(0, 0, size.width(), size.height());
    const std::vector<Plane> bands{{photoImage({401, 135}).planes[0](area), 255},
                                   {photo({401, 135}, 2)(area)}};
    const Scales scales{{1, 0}, {0.7, 4}};
    const std::vector<cv::Mat> planes = derived(*engine(), scales, bands);
    QCOMPARE(planes.size(), 20U);
    auto plane = planes.begin();
    for (const int input : scales.inputs) {
        for (const double sigma : scales.sigmas) {
            const int side = 2 * cvCeil(3 * sigma) + 1;
            cv::Mat1d smooth;
            cv::GaussianBlur(cv::Mat1d(bands[input].values()), smooth, {side, side}, sigma);
            const auto derivative = [&](int dx, int dy, double gain) {
                cv::Mat1d result;
                cv::Sobel(smooth, result, CV_64F, dx, dy, 1, gain);
                return result;
            };
            const cv::Mat1d xx = derivative(2, 0, sigma * sigma);
            const cv::Mat1d yy = derivative(0, 2, sigma * sigma);
            cv::Mat1d gradient;
            cv::Mat1d root;
            cv::magnitude(derivative(1, 0, sigma / 2), derivative(0, 1, sigma / 2), gradient);
            cv::magnitude((xx - yy) / 2, derivative(1, 1, sigma * sigma / 4), root);
            for (const cv::Mat1d& expected : std::array<cv::Mat1d, 5>{
                     smooth, gradient, xx + yy, (xx + yy) / 2 + root, (xx + yy) / 2 - root})
                QVERIFY(near(*plane++, expected, 5e-5));
        }
    }
}

void EngineChecks::mapsTexture_data() {
    QTest::addColumn<QSize>("size");
    QTest::addColumn<TextureOptions>("options");
    const auto add = [](const char* name, QSize size, const TextureOptions& options) {
        QTest::newRow(name) << size << withAllFeatures(options);
    };
    add("the defaults", {531, 37}, {});
    add("the least", {41, 19}, {.window = 3, .levels = 2});
    add("one row of pairs", {41, 19}, {.window = 3, .levels = 7, .distance = 2});
    add("256 levels", {67, 21}, {.levels = 256});
    add("down to the right", {67, 21}, {.window = 15, .distance = 5, .directions = {45}});
    add("down to the left", {67, 21}, {.window = 17, .levels = 100, .directions = {135, 0, 90}});
    add("window 31", {131, 35}, {.window = 31, .levels = 255, .distance = 3, .directions = {90}});
    add("the most", {261, 5}, {.window = 63, .levels = 256, .directions = {0}});
    add("the farthest", {37, 41}, {.window = 33, .levels = 9, .distance = 32});
    add("smaller than the window", {4, 2}, {.window = 11});
    add("one pixel", {1, 1}, {});
}

void EngineChecks::mapsTexture() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    QFETCH(const QSize, size);
    QFETCH(const TextureOptions, options);
    const cv::Mat1b samples =
        patchwork({size.width(), 48}).rowRange(0, size.height()); // a photograph needs some room
    cv::Mat1b levels = samples.clone();
    for (std::uint8_t& level : levels)
        level = level * options.levels / 256;
    const std::vector<cv::Mat> maps = derived(*engine(), Texture{0, options}, {{samples, 255}});
    QCOMPARE(maps.size(), options.features.size());
    for (const int y : spread(samples.rows, 5)) {
        for (const int x : spread(samples.cols, 120 / options.window + 8)) {
            const TextureValues expected = textureAt(levels, {x, y}, options);
            // The directions' shades may cancel, and each is only as exact as a float.
            const double rounding = 1e-7 * std::pow(expected[15], 0.75);
            for (int i = 0; i < TextureValues::channels; ++i)
                QVERIFY2(std::abs(maps[i].at<float>(y, x) - expected[i]) <=
                             2e-5 + 1e-6 * std::abs(expected[i]) + (i == 14 ? rounding : 0),
                         fmt::format("{} at {}, {} is {}, not {}", nameOf(options.features[i]), x,
                                     y, maps[i].at<float>(y, x), expected[i])
                             .c_str());
        }
    }
}

void EngineChecks::mapsEachTextureFeatureAlone() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const auto opened = engine();
    const std::vector<Plane> bands{{patchwork({45, 17}), 255}};
    const TextureOptions all = withAllFeatures({});
    const std::vector<cv::Mat> maps = derived(*opened, Texture{0, all}, bands);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const Texture alone{0, {.features = {all.features[i]}}, {-0.5F}};
        QVERIFY2(near(derived(*opened, alone, bands).front(), cv::Mat1d(maps[i]) * -0.5,
                      1e-6 * cv::norm(maps[i], cv::NORM_INF)),
                 nameOf(all.features[i]).data());
    }
}

void EngineChecks::findsTextureLevelsAtAnyDepth() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const auto opened = engine();
    cv::Mat1b ramp(1, 256);
    std::iota(ramp.begin(), ramp.end(), 0);
    // Down a plane of one row, the mean is that of three neighbours' levels.
    TextureOptions options{.window = 3, .directions = {90}, .features = {TextureFeature::Mean}};
    const auto hasLevels = [&](const Plane& plane, const auto& levelOf) {
        cv::Mat1d means(ramp.size());
        std::ranges::transform(ramp, means.begin(), levelOf);
        cv::blur(means.clone(), means, {3, 1});
        return near(derived(*opened, Texture{0, options}, {plane}).front(), means, 1e-4);
    };
    for (const Plane& plane : {Plane{ramp, 255}, Plane{cv::Mat1w(ramp) * 257, 65535},
                               Plane{Plane{ramp, 255}.values()}}) {
        options.levels = 256;
        options.low = 0;
        options.high = 256.0 / 255;
        QVERIFY(hasLevels(plane, [](int value) { return value; }));
        options.levels = 10;
        options.low = 50.0 / 255;
        options.high = 150.0 / 255;
        QVERIFY(hasLevels(plane, [](int value) { return std::clamp(value / 10 - 5, 0, 9); }));
    }
}

void EngineChecks::derivesTheSameInAnyBlock() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const auto opened = engine();
    const Recipe recipe = chainedRecipe();
    // Large enough for the GPU to cut it both ways, which it does inside the last block.
    const Image image = photoImage({4200, 150}, Depth::UInt8, 3);
    const Image whole = channelsOf(image, recipe, 255, {{}, image.size()}, *opened, {});
    for (const cv::Rect block :
         {cv::Rect(0, 0, 1, 1), cv::Rect(499, 21, 77, 30), cv::Rect(4050, 101, 150, 49)}) {
        const Image part = channelsOf(image, recipe, 255, block, *opened, {});
        for (int c = 0; c < whole.channels(); ++c)
            QVERIFY2(near(part.planes[c], whole.planes[c](block), 0),
                     channelNames(recipe)[c].c_str());
    }

    const std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(
        Cancelled, channelsOf(image, recipe, 255, {0, 0, 9, 9}, *opened, stop.get_token()));
}

void EngineChecks::keepsChannelsBeyondTheEngine() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    auto opened = engine();
    const cv::Mat source = photo({33, 21});
    const auto times = [&](float gain) {
        return derived(*opened, Mix{"gain", {0}, {gain}, {0}}, {{source}}).front();
    };
    times(8);
    const cv::Mat twice = times(2);
    const cv::Mat half = times(0.5);
    opened.reset();
    QVERIFY(near(twice, cv::Mat1d(source) * 2, 0));
    QVERIFY(near(half, cv::Mat1d(source) / 2, 0));
}

} // namespace evofilter::test
