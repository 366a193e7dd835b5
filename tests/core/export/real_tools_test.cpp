// Runs each export in its real tool over a seeded sweep of masks, and compares the picture with
// that of `apply`. A tool that is not installed is skipped.
#include "core/base/names.h"
#include "tests/core/export/tools.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

constexpr ValueRange bits8 = nominalRange(Depth::UInt8);
constexpr ValueRange bits16 = nominalRange(Depth::UInt16);
constexpr ValueRange bits12{Depth::UInt16, 4095, 0, 4095};
constexpr ValueRange floats;

constexpr auto sizes = std::to_array<MaskSize>({{5, 3},
                                                {1, 1},
                                                {11, 11},
                                                {3, 3},
                                                {1, 7},
                                                {63, 63},
                                                {5, 5},
                                                {9, 15},
                                                {1, 1},
                                                {3, 5},
                                                {21, 19}});

constexpr auto ranges = std::to_array<std::pair<ValueRange, ValueRange>>({
    {bits8, bits8},
    {bits16, bits16},
    {bits8, floats},
    {bits12, bits12},
    {floats, floats},
    {bits8, bits16},
    {bits8, {Depth::UInt8, 255, 16, 235}},
    {bits12, {.scale = 1000}},
    {bits16, bits8},
    {{.scale = 300}, {.scale = 300}},
    {bits16, {Depth::UInt16, 65535, 0, 40000}},
    {bits12, bits16},
    {bits8, bits8},
});

/// Sizes, ranges and colour models come round with periods that share no factor; the rest is drawn.
/// Every mask is asymmetric, with a bias and a sum other than 1.
Filter filterNumbered(int number) {
    cv::RNG random(7919 * (number + 1));
    const auto oneIn = [&](int count) { return random.uniform(0, count) == 0; };
    const auto [colour, masks] =
        std::to_array<std::pair<ColourModel, int>>({{ColourModel::Shared, 1},
                                                    {ColourModel::Mixing, 9},
                                                    {ColourModel::PerChannel, 3},
                                                    {ColourModel::Shared, 1},
                                                    {ColourModel::Luma, 1},
                                                    {ColourModel::Mixing, 3},
                                                    {ColourModel::Shared, 1}})[number % 7];
    const auto [source, target] = ranges[number % ranges.size()];
    Filter filter{.border = static_cast<Border>(random.uniform(0, 5)),
                  .source = source,
                  .target = target,
                  .colour = colour,
                  .trainedOn = {.rows = oneIn(4) ? RowOrder::BottomUp : RowOrder::TopDown}};
    if (colour != ColourModel::Luma && source.clips() &&
        (!target.clips() || target.scale == source.scale) && oneIn(2)) {
        filter.divisor = oneIn(2) ? 256 : 1000;
        filter.rounding = target.clips() && oneIn(2) ? Rounding::Truncate : Rounding::Nearest;
    }
    filter.linearLight = filter.divisor == 0 && source.clips() && target.clips() && oneIn(3);

    MaskSize size = sizes[number % sizes.size()];
    if (masks * size.taps() > limits::filterWeights)
        size = {41, 43};
    for (int index = 0; index < masks; ++index) {
        const double gain =
            colour == ColourModel::Mixing ? random.uniform(-0.2, 0.8) : random.uniform(1.1, 1.5);
        Mask& mask = filter.masks.emplace_back(randomMask(
            size, 10 * number + index + 1, gain, random.uniform(-0.15, 0.1) * target.scale));
        if (filter.divisor > 0) {
            for (double& weight : mask.weights)
                weight = std::round(weight * filter.divisor) / filter.divisor;
            const double unit = target.scale / source.scale / filter.divisor;
            mask.bias = std::round(mask.bias / unit) * unit;
        }
    }
    return filter;
}

/// It is grey for some filters, and has alpha for some others. That is never 0, where `apply` does
/// not read the colour.
Image inputFor(const Filter& filter, int number, bool mayBeGrey) {
    const auto [width, height] = filter.masks.front().size;
    const cv::Size size(std::max(24, width + 5), std::max(18, height + 3));
    const ValueRange& range = filter.source;
    Image image =
        photoImage(size, Depth::Float32, mayBeGrey && number % 5 == 4 ? 1 : 3, number + 1);
    for (cv::Mat& plane : image.planes)
        plane.convertTo(plane, matType(range.depth), range.scale);
    if (number % 2 == 1) {
        image.alpha.create(size, matType(range.depth));
        const double opaque = nominalScale(range.depth);
        cv::RNG(number).fill(image.alpha, cv::RNG::UNIFORM, opaque / 100, opaque);
    }
    return image;
}

std::string describe(const Filter& filter) {
    const auto [width, height] = filter.masks.front().size;
    return fmt::format("{} of {}x{}, {}, {} of white {} to {} of white {}, {}, divisor {}{}",
                       filter.masks.size(), width, height, nameOf(filter.colour),
                       nameOf(filter.source.depth), filter.source.scale,
                       nameOf(filter.target.depth), filter.target.scale, nameOf(filter.border),
                       filter.divisor, filter.linearLight ? ", linear light" : "");
}

bool anyFilter(const Filter& /*filter*/) {
    return true;
}

bool forPictures(const Filter& filter) {
    return filter.source.clips() && filter.target.clips() &&
           !(filter.linearLight && filter.source == bits12);
}

/// What the commands below can run that are written for one depth.
bool keepsRange(const Filter& filter) {
    return filter.source == filter.target && (filter.source == bits8 || filter.source == bits16);
}

bool isPlain(const Filter& filter) {
    return keepsRange(filter) && filter.colour == ColourModel::Shared && !filter.linearLight;
}

constexpr auto runModule = R"sh(python3 -c "
import cv2, numpy as np, runpy, torch
image = cv2.imread('in.tif', -1)
white = np.iinfo(image.dtype).max
batch = torch.tensor(image[..., ::-1] / white).float().permute(2, 0, 1)[None]
output = runpy.run_path('export')['Filter']()(batch)[0].detach().permute(1, 2, 0).numpy()
cv2.imwrite('out.png', (output[..., ::-1] * white).round().astype(image.dtype))")sh";

constexpr auto runArray = R"sh(/usr/bin/python3 -c "
import cv2, numpy as np, scipy.ndimage
image = cv2.imread('in.tif', -1)
output = scipy.ndimage.correlate(image * 1.0, np.load('export')[..., None], mode='mirror')
cv2.imwrite('out.png', output.round().clip(0, np.iinfo(image.dtype).max).astype(image.dtype))")sh";

constexpr auto runYaml = R"sh(/usr/bin/python3 -c "
import cv2
file = cv2.FileStorage(open('export').read(), cv2.FILE_STORAGE_MEMORY)
kernel, delta, border = map(file.getNode, ('kernel', 'delta', 'borderType'))
cv2.imwrite('out.png', cv2.filter2D(cv2.imread('in.tif', -1), -1, kernel.mat(), delta=delta.real(), borderType=int(border.real())))")sh";

constexpr auto runFunction = R"sh(cp export evofilter.m && octave-cli --eval "
raw = fopen('in.raw'); image = fread(raw, Inf, '*${C_IN%_t}');
output = evofilter(permute(reshape(image, [], $WIDTH, $HEIGHT), [3 2 1]));
raw = fopen('out.raw', 'w'); fwrite(raw, permute(output, [3 2 1]), class(output)); fclose(raw);")sh";

struct Sweep {
    Tool tool;
    /// Fewer for a tool that is slow to start.
    int count;
    bool (*takes)(const Filter&) = anyFilter;
    bool takesGrey = false;
};

const auto sweeps = std::to_array<Sweep>({
    {codeTool("c"), 39},
    {codeTool("python"), 14, anyFilter, true},
    {codeTool("glsl"), 10, [](const Filter& filter) { return filter.masks[0].size.width < 20; }},
    {codeTool("ffmpeg"), 30,
     [](const Filter& filter) { return forPictures(filter) && !filter.linearLight; }, true},
    {{"imagemagick", "magick -list morphology || convert -list morphology",
      "magick=$(command -v magick || echo convert); $magick -version | grep -q HDRI || touch "
      "rounds\n"
      "$magick in.png $(cat export) out.tif"},
     77,
     forPictures,
     true},
    {{"pytorch", "python3 -c 'import cv2, torch'", runModule}, 6, keepsRange},
    {{"npy", "/usr/bin/python3 -c 'import cv2, scipy'", runArray}, 3, isPlain},
    {{"opencv", "/usr/bin/python3 -c 'import cv2'", runYaml}, 6, isPlain},
    {{"matlab", "command -v octave-cli", runFunction}, 14},
    {{"gimp", "command -v gegl", "xargs -a export gegl in.png -o out.png --"},
     6,
     [](const Filter& filter) {
         const auto [width, height] = filter.masks[0].size;
         return forPictures(filter) && filter.colour == ColourModel::Shared &&
                std::max(width, height) <= 5 &&
                filter.target.high == nominalScale(filter.target.depth);
     }},
});

} // namespace

class RealToolsTest : public QObject {
    Q_OBJECT

private slots:
    void reproducesApply_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<int>("number");
        for (int index = 0; const Sweep& sweep : sweeps) {
            for (int number = 0, left = sweep.count; left > 0; ++number) {
                if (const Filter filter = filterNumbered(number); sweep.takes(filter)) {
                    QTest::addRow("%s %d, %s", sweep.tool.format, number, describe(filter).c_str())
                        << index << number;
                    --left;
                }
            }
            ++index;
        }
    }

    void reproducesApply() {
        QFETCH(const int, index);
        QFETCH(const int, number);
        const Sweep& sweep = sweeps[index];
        const std::string_view format = sweep.tool.format;
        Filter filter = filterNumbered(number);
        if (format == "npy") { // it holds only the weights
            filter.masks[0].bias = 0;
            filter.border = Border::Reflect101;
        }
        const bool exact = format == "c" && filter.divisor > 0 && filter.target.clips();
        verifyReproduces(sweep.tool, filter, inputFor(filter, number, sweep.takesGrey),
                         exact ? 0 : 1);
    }
};

EVOFILTER_TEST(RealToolsTest)

} // namespace evofilter::test

#include "real_tools_test.moc"
