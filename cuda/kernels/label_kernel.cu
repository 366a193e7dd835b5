// Scores classifiers on the GPU. A block owns a tile, which its warps share through the cache; a
// warp owns a candidate, and a lane every 32nd pixel.
#include "core/base/scalar.h"
#include "cuda/kernels/common.cuh"
#include "cuda/kernels/label_kernel.h"

namespace evofilter::scalar {
#include "core/fitness/label_formulas.inc"
}

namespace evofilter::cuda {
namespace {

constexpr int warps = 16;
constexpr int lanePixels = LabelModel::tilePixels / warpLanes;

template <Loss Kind>
__global__ void __launch_bounds__(warps* warpLanes)
    scoreClassifiers(LabelModel model, const float* tiles, const float* candidates, int count,
                     PartialSums sums) {
    const int candidate = blockIdx.y * warps + warpIndex();
    if (candidate >= count)
        return;
    const float* tile = tiles + std::size_t{blockIdx.x} * model.tileSize() + laneIndex();
    const auto at = [&](int row, int i) {
        return tile[row * LabelModel::tilePixels + i * warpLanes];
    };
    const float* weights = candidates + std::size_t{1} * candidate * model.parameters();

    scalar::Verdict<Kind, float> verdicts[lanePixels];
    for (auto& verdict : verdicts)
        verdict.clear();
    for (int number = 0; number < model.classes; ++number, weights += model.features + 1) {
        float scores[lanePixels];
        for (float& score : scores)
            score = weights[model.features];
        for (int feature = 0; feature < model.features; ++feature)
            for (int i = 0; i < lanePixels; ++i)
                scores[i] += weights[feature] * at(feature, i);
        for (int i = 0; i < lanePixels; ++i)
            verdicts[i].take(number, scores[i], at(model.features, i));
    }
    for (int sum = 0; sum < model.sums(); ++sum) {
        float total = 0;
        for (int i = 0; i < lanePixels; ++i)
            total += verdicts[i].term(sum, at(model.features, i), at(model.features + 1, i));
        if (total = sumOverWarp(total); laneIndex() == 0)
            sums.at(blockIdx.x, candidate * model.sums() + sum) = total;
    }
}

} // namespace

void launchLabelKernel(const LabelModel& model, const float* tiles, const float* candidates,
                       const PartialSums& sums, const Stream& stream) {
    const int count = sums.candidates / model.sums();
    launch(model.loss == Loss::F1 ? scoreClassifiers<Loss::F1>
                                  : scoreClassifiers<Loss::CrossEntropy>,
           {dim3(sums.rows, divideUp(count, warps)), warps * warpLanes}, stream, model, tiles,
           candidates, count, sums);
}

} // namespace evofilter::cuda
