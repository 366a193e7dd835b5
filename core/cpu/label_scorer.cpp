// Scores classifiers with the widest vectors that the CPU has, on all its threads.
#include "core/cpu/label_scorer.h"

#include "core/base/simd.h"
#include "core/cpu/shared_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/label_scorer.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/floats-inl.h"
#include "core/numeric/register_block-inl.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(readability-identifier-naming): the formulas use Highway's names
HWY_INLINE Vector Exp(Vector x) {
    return hn::Exp(d, x);
}
HWY_INLINE Vector Log(Vector x) {
    return hn::Log(d, x);
}
// NOLINTEND(readability-identifier-naming)

#include "core/fitness/label_formulas.inc"

constexpr int pixels = LabelModel::tilePixels;
constexpr int tileVectors = pixels / lanes;

/// Two classes at a time, so that each feature is loaded half as often.
template <Loss Kind>
HWY_INLINE void judge(const LabelModel& model, const float* tile, const float* candidate,
                      Verdict<Kind, Vector> (&verdicts)[tileVectors]) {
    using Block = RegisterBlock<float, 2, 4>;
    const float* labels = tile + model.features * pixels;
    for (int number = 0; number < model.classes; number += 2) {
        const float* weights = candidate + number * (model.features + 1);
        const int count = std::min(2, model.classes - number);
        const std::ptrdiff_t stride = count == 2 ? model.features + 1 : 0;
        for (int x = 0; x < pixels; x += Block::columns) {
            Block scores;
            scores.fill(weights + model.features, stride);
            for (int feature = 0; feature < model.features; ++feature)
                scores.addOuterProduct(weights + feature, stride, tile + feature * pixels + x);
            for (int row = 0; row < count; ++row)
                for (int v = 0; v < Block::columns / lanes; ++v)
                    verdicts[x / lanes + v].take(number + row, scores.sums[row][v],
                                                 hn::Load(d, labels + x + v * lanes));
        }
    }
}

template <Loss Kind>
HWY_FLATTEN void addSums(const LabelModel& model, const float* tile, const float* candidate,
                         double* sums) {
    Verdict<Kind, Vector> verdicts[tileVectors];
    for (auto& verdict : verdicts)
        verdict.clear();
    judge(model, tile, candidate, verdicts);
    const float* labels = tile + model.features * pixels;
    for (int sum = 0; sum < model.sums(); ++sum) {
        Vector total = hn::Zero(d);
        for (int v = 0; v < tileVectors; ++v)
            total = hn::Add(total, verdicts[v].term(sum, hn::Load(d, labels + v * lanes),
                                                    hn::Load(d, labels + pixels + v * lanes)));
        sums[sum] += sumOfLanes(total);
    }
}

void addLabelSums(const LabelModel& model, const float* tile, const float* candidate,
                  double* sums) {
    (model.loss == Loss::F1 ? addSums<Loss::F1> : addSums<Loss::CrossEntropy>)(model, tile,
                                                                               candidate, sums);
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {
namespace {

HWY_EXPORT(addLabelSums);

class CpuLabelScorer final : public Scorer {
public:
    explicit CpuLabelScorer(const LabelSet& set) : set_(set) {}

    void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
               const std::stop_token& stop) override {
        const LabelModel& model = set_.model;
        const auto addTile = [&](int tile, int first, int end, std::span<double> partial) {
            for (int c = first; c < end; ++c)
                HWY_DYNAMIC_DISPATCH(addLabelSums)(
                    model, set_.tiles[tile], &candidates[std::size_t{1} * c * model.parameters()],
                    &partial[c * model.sums()]);
        };
        sums_.sum(tiles, static_cast<int>(sums.size()) / model.sums(), sums, stop, addTile);
    }

private:
    const LabelSet& set_;
    SharedSums sums_;
};

} // namespace

std::unique_ptr<Scorer> makeCpuLabelScorer(const LabelSet& set) {
    return std::make_unique<CpuLabelScorer>(set);
}

} // namespace evofilter
#endif
