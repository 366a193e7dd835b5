// What the interpreters sum over pixels: a loss, or what a scaling is fitted from.
#pragma once

#include "core/program/interpreter.h"
#include "cuda/kernels/common.cuh"
#include "cuda/kernels/program_kernels.h"

namespace evofilter::cuda {

template <Loss Kind>
struct LossSums {
    static constexpr int count = 1;

    __device__ LossSums(const ProgramJob& job, int program)
        : scaling(job.scalings[program]), low(job.model.output.low), high(job.model.output.high) {}

    __device__ void add(float value, float target, float weight) {
        const float error = scalar::scaledOutput(value, scaling, low, high) - target;
        sums[0] = scalar::addWeightedLoss<Kind>(sums[0], error, weight);
    }

    Scaling scaling;
    float low;
    float high;
    float sums[count] = {};
};

struct FitSums {
    static constexpr int count = scalingSums;

    __device__ FitSums(const ProgramJob& job, int /*program*/)
        : above(job.model.fitAbove), below(job.model.fitBelow) {}

    __device__ void add(float value, float target, float weight) {
        scalar::addToScalingSums(sums, value, target, weight, above, below);
    }

    float above;
    float below;
    float sums[count] = {};
};

/// Calls `use` with the std::type_identity of the job's sums.
template <typename Use>
void withProgramSums(const ProgramJob& job, Use&& use) {
    if (job.scalings == nullptr)
        return use(std::type_identity<FitSums>());
    withLoss(job.model.output.loss,
             [&](auto loss) { use(std::type_identity<LossSums<decltype(loss)::value>>()); });
}

/// Adds up the lanes' sums, and writes them to a row of the job's.
template <typename Sums>
__device__ void storeWarpSums(const ProgramJob& job, unsigned row, int program, const Sums& own) {
    EVOFILTER_UNROLL
    for (int i = 0; i < Sums::count; ++i)
        if (const float total = sumOverWarp(own.sums[i]); laneIndex() == 0)
            job.sums.at(row, program * Sums::count + i) = total;
}

} // namespace evofilter::cuda
