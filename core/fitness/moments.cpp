// Second moments of a training set's patches.
#include "core/fitness/moments.h"

#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/numeric/products.h"
#include "core/numeric/random.h"

#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

/// Pixels are sampled in short horizontal runs, which are much cheaper to fetch than single ones.
constexpr int runLength = 8;

struct Sample {
    int sheet;
    int x;
    int y;
    float weight;
};

/// Enough for a good fit, in about the same time for any mask.
double wantedSamples(int parameters) {
    return std::clamp(4e9 / parameters / parameters, 12.0 * parameters, 131072.0);
}

bool isClipped(const Model& model, float target) {
    constexpr float slack = 1e-6F; // a limit and a sample round differently
    return target <= model.low + slack || target >= model.high - slack;
}

std::vector<Sample> pickSamples(const TrainingSet& set, const SheetViews& views, double share,
                                bool withClipped) {
    std::vector<Sample> samples;
    std::uint32_t run = 0;
    for (const Tile& tile : set.tiles) {
        const SheetView& sheet = views.sheets[tile.sheet];
        const int right = tile.x + tile.width;
        for (int y = tile.y; y < tile.y + tile.height; ++y) {
            for (int left = tile.x; left < right; left += runLength) {
                if (scramble(++run) >= share * 0x1p32)
                    continue;
                for (int x = left; x < std::min(left + runLength, right); ++x) {
                    const float weight = sheet.weightAt(x, y);
                    if (weight > 0 && (withClipped || !isClipped(set.model, sheet.target.at(x, y))))
                        samples.push_back({tile.sheet, x, y, weight});
                }
            }
        }
    }
    return samples;
}

std::vector<Sample> pickSamples(const TrainingSet& set, const SheetViews& views) {
    const double wanted = wantedSamples(set.parameters());
    double share = wanted / set.weight(set.allTiles());
    std::vector<Sample> samples = pickSamples(set, views, share, false);
    if (const auto found = static_cast<double>(samples.size()); share < 1 && found < wanted / 2)
        samples = pickSamples(set, views, share * wanted / std::max(found, wanted / 1000), false);
    if (std::ssize(samples) < 4 * set.parameters())
        samples = pickSamples(set, views, share, true);
    return samples;
}

/// Writes one row: the patch, a 1 for the bias and the target, times the root of the weight.
void writeRow(const Model& model, const SheetView& sheet, const Sample& sample,
              std::span<float> scratch, double* row) {
    const auto [width, height] = model.size;
    const cv::Rect patch(sample.x - width / 2, sample.y - height / 2, width, height);
    for (int input = 0; input < model.inputs; ++input)
        readWindow(sheet.inputs[input], patch, model.border, &scratch[input * patch.area()], width);
    const double factor = std::sqrt(sample.weight);
    for (const float value : scratch)
        *row++ = factor * value;
    row[0] = factor;
    row[1] = factor * (sheet.target.at(sample.x, sample.y) - sheet.baseAt(sample.x, sample.y));
}

} // namespace

Quadratic measureMoments(const TrainingSet& set, const std::stop_token& stop) {
    const SheetViews views(set);
    const std::vector<Sample> samples = pickSamples(set, views);
    const int parameters = set.parameters();
    const int columns = roundUp(parameters + 1, rowPadding);

    // Row-major and upper, as addGram sees it, is column-major and lower.
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(columns, columns);
    const std::size_t batchRows = std::max(64, (1 << 17) / columns);
    std::vector<double> rows(batchRows * columns);
    for (std::size_t first = 0; first < samples.size(); first += batchRows) {
        throwIfStopped(stop);
        const std::size_t count = std::min(batchRows, samples.size() - first);
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 16), [&](const auto& part) {
            std::vector<float> scratch(set.model.taps());
            for (std::size_t i = part.begin(); i < part.end(); ++i) {
                const Sample& sample = samples[first + i];
                writeRow(set.model, views.sheets[sample.sheet], sample, scratch,
                         &rows[i * columns]);
            }
        });
        addGram(std::span(rows).first(count * columns), columns,
                {sums.data(), static_cast<std::size_t>(sums.size())});
    }

    sums /= sums(parameters - 1, parameters - 1);
    return {.gram = sums.topLeftCorner(parameters, parameters).selfadjointView<Eigen::Lower>(),
            .cross = sums.row(parameters).head(parameters),
            .targetPower = sums(parameters, parameters)};
}

} // namespace evofilter
