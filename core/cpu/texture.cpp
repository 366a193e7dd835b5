// Texture maps on the CPU. Plain sums slide down in vectors, and histograms along each row.
#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/base/simd.h"
#include "core/channels/texture_plan.h"
#include "core/cpu/derive.h"
#include "core/image/image.h"

#include <tbb/parallel_for.h>

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/texture.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The loops are plain, and the compiler vectorises them for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

using glcm::Histogram;
using glcm::PairBox;
using glcm::Tally;
using glcm::Term;

/// Features are found for whole groups of pixels, so that all go through the same instructions.
constexpr int group = 64;

/// Calls `use` with each number below Count, as a compile-time constant.
template <int Count>
void forEachConstant(const auto& use) {
    if constexpr (Count > 0) {
        forEachConstant<Count - 1>(use);
        use(std::integral_constant<int, Count - 1>());
    }
}

/// The levels of all the pairs that one direction has in a block's windows.
struct Pairs {
    Pairs(const cv::Mat1b& levels, int window, const PairBox& pairBox)
        : box(pairBox),
          size(levels.cols - window + box.width, levels.rows - window + box.height),
          first(levels(cv::Rect({box.firstX, 0}, size))),
          second(levels(cv::Rect({box.secondX, box.secondY}, size))) {}

    [[nodiscard]] int windowsAcross() const { return size.width - box.width + 1; }

    PairBox box;
    cv::Size size;
    cv::Mat1b first;
    cv::Mat1b second;
};

/// One term's sums over a row of windows.
template <typename Sum>
struct SlidingSums {
    std::vector<Sum> columns;
    std::vector<Sum> windows;

    /// Rows must come in order, from 0.
    template <Term Kind>
    void moveTo(const Pairs& pairs, int y) {
        const auto [width, height] = cv::Size(pairs.box.width, pairs.box.height);
        if (y == 0) {
            columns.assign(pairs.size.width, 0);
            windows.resize(roundUp(pairs.windowsAcross(), group));
            for (int row = 0; row < height - 1; ++row)
                addRow<Kind, 1>(pairs, row);
        } else {
            addRow<Kind, -1>(pairs, y - 1);
        }
        addRow<Kind, 1>(pairs, y + height - 1);

        Sum sum = std::accumulate(columns.begin(), columns.begin() + width, Sum{0});
        windows[0] = sum;
        for (int x = 1, end = pairs.windowsAcross(); x < end; ++x)
            windows[x] = sum += columns[x + width - 1] - columns[x - 1];
    }

    template <Term Kind, int Sign>
    void addRow(const Pairs& pairs, int y) {
        const std::uint8_t* first = pairs.first[y];
        const std::uint8_t* second = pairs.second[y];
        Sum* HWY_RESTRICT sums = columns.data();
        for (int x = 0, end = pairs.size.width; x < end; ++x)
            sums[x] += Sign * static_cast<Sum>(glcm::termOf(Kind, first[x], second[x]));
    }
};

/// One histogram's tallies over a row of windows.
struct SlidingTallies {
    cv::Mat1w bins;
    /// Empty between rows.
    std::vector<std::uint16_t> counters;
    std::vector<Tally> windows;

    template <Histogram Kind>
    void start(const Pairs& pairs, int levels) {
        bins.create(pairs.size);
        for (int y = 0; y < bins.rows; ++y)
            std::transform(pairs.first[y], pairs.first[y] + bins.cols, pairs.second[y], bins[y],
                           [=](int a, int b) { return glcm::binOf(Kind, levels, a, b); });
        counters.assign(glcm::singleBins(Kind, levels), 0);
        counters.resize(glcm::binsOf(Kind, levels), glcm::mirroredStart(pairs.box));
        windows.resize(roundUp(pairs.windowsAcross(), group));
    }

    HWY_NOINLINE void moveTo(const Pairs& pairs, const Tally* steps, int y) {
        const int width = pairs.box.width;
        Tally tally;
        for (int x = 0; x < width; ++x)
            exchange<false, true>(pairs.box, bins[y] + x, steps, tally);
        windows[0] = tally;
        for (int x = width; x < bins.cols; ++x) {
            exchange<true, true>(pairs.box, bins[y] + x, steps, tally);
            windows[x - width + 1] = tally;
        }
        for (int x = bins.cols; x < bins.cols + width; ++x)
            exchange<true, false>(pairs.box, bins[y] + x, steps, tally);
    }

    /// The column of pairs at `top` enters, and the one a box's width before it leaves.
    template <bool Leaves, bool Enters>
    HWY_INLINE void exchange(const PairBox& box, const std::uint16_t* top, const Tally* steps,
                             Tally& tally) {
        for (std::ptrdiff_t at = 0, end = box.height * bins.cols; at < end; at += bins.cols) {
            if constexpr (Leaves) {
                const Tally& step = steps[counters[top[at - box.width]]--];
                tally = {tally.squares - step.squares, tally.entropy - step.entropy};
            }
            if constexpr (Enters) {
                const Tally& step = steps[++counters[top[at]]];
                tally = {tally.squares + step.squares, tally.entropy + step.entropy};
            }
        }
    }
};

/// All that the features need of a row of windows.
class WindowRow {
public:
    explicit WindowRow(const glcm::Plan& plan) : needs_(plan.needs), levels_(plan.levels) {}

    /// Rows must come in order, from 0.
    void moveTo(const Pairs& pairs, const Tally* steps, int y) {
        forEachConstant<glcm::terms>([&](auto index) {
            constexpr auto term = static_cast<Term>(index());
            if (!needs_.has(term))
                return;
            if constexpr (index < glcm::narrowTerms)
                narrow_[index].template moveTo<term>(pairs, y);
            else
                wide_[index - glcm::narrowTerms].template moveTo<term>(pairs, y);
        });
        forEachConstant<glcm::histograms>([&](auto index) {
            constexpr auto histogram = static_cast<Histogram>(index());
            if (!needs_.has(histogram))
                return;
            if (y == 0)
                tallies_[index].template start<histogram>(pairs, levels_);
            tallies_[index].moveTo(pairs, steps, y);
        });
    }

    /// `values` are whole groups.
    void find(TextureFeature feature, int pairs, std::span<float> values) const {
        forEachConstant<glcm::mostFeatures>([&](auto index) {
            if (index == static_cast<int>(feature))
                find<static_cast<TextureFeature>(index())>(pairs, values.data(), values.size());
        });
    }

private:
    template <TextureFeature Feature>
    HWY_NOINLINE HWY_FLATTEN void find(int pairs, float* HWY_RESTRICT values,
                                       std::size_t count) const {
        for (std::size_t x = 0; x < count; ++x) {
            const auto sumOf = [&](Term term) -> std::int64_t {
                const int index = static_cast<int>(term);
                return index < glcm::narrowTerms ? narrow_[index].windows[x]
                                                 : wide_[index - glcm::narrowTerms].windows[x];
            };
            const auto tallyOf = [&](Histogram histogram) -> const Tally& {
                return tallies_[static_cast<int>(histogram)].windows[x];
            };
            values[x] = glcm::featureOf(Feature, pairs, sumOf, tallyOf);
        }
    }

    glcm::Needs needs_;
    int levels_;
    std::array<SlidingSums<int>, glcm::narrowTerms> narrow_;
    std::array<SlidingSums<std::int64_t>, glcm::terms - glcm::narrowTerms> wide_;
    std::array<SlidingTallies, glcm::histograms> tallies_;
};

cv::Mat1b levelsOf(const cv::Mat& samples, glcm::Quantiser quantiser, cv::Rect area) {
    std::vector<float> values(area.area());
    evofilter::readWindow(Plane{samples}.view(), area, Border::Reflect101, values.data(),
                          area.width);
    cv::Mat1b levels(area.size());
    std::ranges::transform(values, levels[0], quantiser);
    return levels;
}

HWY_FLATTEN void fillTexture(const cv::Mat& samples, const glcm::Quantiser& quantiser,
                             const glcm::Plan& plan, const Tally* steps, cv::Rect block,
                             std::span<cv::Mat> maps) {
    const cv::Point reach(plan.window / 2, plan.window / 2);
    const cv::Mat1b levels = levelsOf(samples, quantiser, {block.tl() - reach, block.br() + reach});
    WindowRow row(plan);
    std::vector<float> values(roundUp(block.width, group));
    for (int direction = 0; direction < plan.directions; ++direction) {
        const Pairs pairs(levels, plan.window, plan.boxes[direction]);
        for (int y = 0; y < block.height; ++y) {
            row.moveTo(pairs, steps + plan.firstSteps[direction], y);
            for (int map = 0; map < plan.maps; ++map) {
                row.find(plan.features[map], pairs.box.pairs(), values);
                float* out = maps[map].ptr<float>(block.y + y) + block.x;
                const float gain = direction + 1 == plan.directions ? plan.gains[map] : 1;
                if (direction == 0)
                    std::fill_n(out, block.width, 0.0F);
                for (int x = 0; x < block.width; ++x)
                    out[x] = (out[x] + values[x]) * gain;
            }
        }
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(fillTexture);

std::vector<cv::Mat> derive(const Texture& texture, std::span<const Plane> planes,
                            const std::stop_token& stop) {
    const auto& [samples, scale] = planes[texture.input];
    const glcm::Plan plan = glcm::planOf(texture);
    const glcm::Quantiser quantiser(texture.options, depthOf(samples), scale);
    const std::vector<glcm::Tally> steps = glcm::tallySteps(plan);
    const cv::Rect whole({}, samples.size());
    std::vector<cv::Mat> maps = allocatePlanes(whole.size(), Depth::Float32, plan.maps);

    // Wide, since each row fills and empties a histogram.
    const cv::Size size(512, 32);
    const int across = divideUp(whole.width, size.width);
    tbb::parallel_for(0, across * divideUp(whole.height, size.height), [&](int job) {
        const cv::Rect block({job % across * size.width, job / across * size.height}, size);
        if (!stop.stop_requested())
            HWY_DYNAMIC_DISPATCH(fillTexture)(planes[texture.input].samples, quantiser, plan,
                                              steps.data(), block & whole, maps);
    });
    throwIfStopped(stop);
    return maps;
}

} // namespace evofilter
#endif
