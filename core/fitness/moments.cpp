// Second moments of a training set's patches.
#include "core/fitness/moments.h"

#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/numeric/bulk_random.h"
#include "core/numeric/products.h"

#include <tbb/parallel_for.h>

#include <optional>

namespace evofilter {
namespace {

/// Pixels are sampled in short horizontal runs, which are much cheaper to fetch than single ones.
constexpr int runLength = 8;

struct Sampling {
    /// The chance that a run is taken.
    double share = 1;
    bool withClipped = false;
    const Outliers* outliers = nullptr;
};

/// Sums the outer products of rows: a patch, a 1 for the bias and the target, all times the root
/// of the pixel's weight.
class MomentSum {
public:
    MomentSum(const Model& model, Sampling sampling)
        : model_(model),
          sampling_(sampling),
          columns_(roundUp(model.parameters() + 1, rowPadding)),
          pitch_(runLength + model.size.width - 1),
          window_(model.inputs * model.size.height * pitch_),
          rows_(batchRows * columns_),
          sums_(Eigen::MatrixXd::Zero(columns_, columns_)) {}

    void addTile(const SheetView& sheet, const Tile& tile, std::uint32_t seed) {
        const int right = tile.x + tile.width;
        for (int y = tile.y; y < tile.y + tile.height; ++y)
            for (int x = tile.x; x < right; x += runLength)
                if (scramble(++seed) < sampling_.share * 0x1p32)
                    addRun(sheet, x, y, std::min(runLength, right - x));
    }

    [[nodiscard]] int samples() const { return samples_; }

    /// Only the lower triangle is meaningful.
    Eigen::MatrixXd& sums() {
        flush();
        return sums_;
    }

private:
    static constexpr int batchRows = 256;

    void addRun(const SheetView& sheet, int left, int y, int length) {
        const auto [width, height] = model_.size;
        const cv::Rect area(left - width / 2, y - height / 2, length + width - 1, height);
        for (int input = 0; input < model_.inputs; ++input)
            readWindow(sheet.inputs[input], area, model_.border, &window_[input * height * pitch_],
                       pitch_);
        for (int i = 0; i < length; ++i) {
            const float target = sheet.target.at(left + i, y);
            const double factor = std::sqrt(sheet.weightAt(left + i, y));
            if (factor > 0 && (sampling_.withClipped || !isClipped(target)))
                addRow(&window_[i], target - sheet.baseAt(left + i, y), factor);
        }
    }

    [[nodiscard]] bool isClipped(float target) const {
        constexpr float slack = 1e-6F; // a limit and a sample round differently
        return target <= model_.low + slack || target >= model_.high - slack;
    }

    void addRow(const float* patch, double target, double factor) {
        double* const row = &rows_[pending_ * columns_];
        double* next = row;
        for (int line = 0; line < model_.inputs * model_.size.height; ++line, patch += pitch_)
            next = std::copy_n(patch, model_.size.width, next);
        next[0] = 1;
        next[1] = target;

        Eigen::Map<Eigen::VectorXd> values(row, model_.parameters() + 1);
        if (const auto& [candidate, threshold] = *sampling_.outliers; !candidate.empty()) {
            const Eigen::Map<const Eigen::VectorXf> weights(candidate.data(), model_.parameters());
            const double miss =
                std::abs(values.head(weights.size()).dot(weights.cast<double>()) - target);
            factor *= miss > threshold ? std::sqrt(threshold / miss) : 1;
        }
        if (factor != 1)
            values *= factor;
        ++samples_;
        if (++pending_ == batchRows)
            flush();
    }

    void flush() {
        // Row-major and upper, as addGram sees it, is column-major and lower.
        addGram(std::span(rows_).first(std::exchange(pending_, 0) * columns_), columns_,
                {sums_.data(), static_cast<std::size_t>(sums_.size())});
    }

    Model model_;
    Sampling sampling_;
    int columns_;
    int pitch_;
    std::vector<float> window_;
    std::vector<double> rows_;
    int pending_ = 0;
    int samples_ = 0;
    Eigen::MatrixXd sums_;
};

/// The tiles are dealt into a fixed number of shares, so the threads do not affect the sum.
Moments sumMoments(const TrainingSet& set, TileRange tiles, Sampling sampling,
                   const std::stop_token& stop) {
    const SheetViews views(set);
    const int parameters = set.parameters();
    const int count = std::min(tiles.count, std::clamp(4096 / parameters, 1, 32));
    std::vector<std::optional<MomentSum>> shares(count);
    tbb::parallel_for(0, count, [&](int share) {
        MomentSum& sum = shares[share].emplace(set.model, sampling);
        for (int t = tiles.first + share; t < tiles.first + tiles.count && !stop.stop_requested();
             t += count)
            sum.addTile(views.sheets[set.tiles[t].sheet], set.tiles[t], scramble(t));
        sum.sums();
    });
    throwIfStopped(stop);

    Eigen::MatrixXd sums = std::move(shares.front()->sums());
    int samples = shares.front()->samples();
    for (std::optional<MomentSum>& share : std::span(shares).subspan(1)) {
        sums += share->sums();
        samples += share->samples();
    }
    if (samples > 0)
        sums /= sums(parameters - 1, parameters - 1);
    return {{.gram = sums.topLeftCorner(parameters, parameters).selfadjointView<Eigen::Lower>(),
             .cross = sums.row(parameters).head(parameters),
             .targetPower = sums(parameters, parameters)},
            samples};
}

} // namespace

Moments measureMoments(const TrainingSet& set, TileRange tiles, int wanted,
                       const std::stop_token& stop, const Outliers& outliers) {
    const double share = wanted / set.weight(tiles);
    Moments moments = sumMoments(set, tiles, {share, false, &outliers}, stop);
    if (share < 1 && moments.samples < wanted / 2) {
        const double larger = share * wanted / std::max(moments.samples, wanted / 100);
        moments = sumMoments(set, tiles, {larger, false, &outliers}, stop);
    }
    if (moments.samples < 4 * set.parameters())
        moments = sumMoments(set, tiles, {share, true, &outliers}, stop);
    return moments;
}

} // namespace evofilter
