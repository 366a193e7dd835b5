// One step of the tensor-core product: 16 pixels x 16 taps, times 16 taps x N candidates, for each
// warp. Hopper's instruction and the older one share the layout of their operands:
//
// - Patches, in registers, as loadPatches leaves them.
// - Weights, in shared memory, as HalfPacker orders them.
// - Products, in registers: with g = lane / 4 and t = lane % 4, a lane holds, for each 8
// candidates, candidates 2t and 2t + 1 of pixel
//   g, then the same of pixel g + 8.
#pragma once

#include "cuda/cuda_engine.h"
#include "cuda/kernels/common.cuh"
#include "cuda/kernels/half_batch.h"

#include <cstdint>

namespace evofilter::cuda {

/// The most steps that are issued back to back. Each needs four registers for its patches.
inline constexpr int burstSteps = 4;

/// The weights of one step for N candidates, in units of 16 bytes.
template <int N>
inline constexpr int stepOctets = N * stepTaps / 8;

struct Patches {
    std::uint32_t pairs[4];
};

/// Which tap, and which eight of the 16 pixels, a lane gives loadPatches the address of.
__device__ inline int patchTap(int lane) {
    return lane % 8 + lane / 16 * 8;
}
__device__ inline int patchColumn(int lane) {
    return lane / 8 % 2;
}

/// Each lane names 16 bytes of shared memory that hold one tap of eight pixels.
__device__ inline Patches loadPatches(std::uint32_t address) {
    Patches patches;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(patches.pairs[0]), "=r"(patches.pairs[1]), "=r"(patches.pairs[2]),
                   "=r"(patches.pairs[3])
                 : "r"(address)
                 : "memory");
    return patches;
}

/// `weights` is an address in shared memory, over 16. The first step of a product overwrites
/// `products`.
template <CudaUnits Units, bool First, int Count>
__device__ void multiplyStep(const Patches& patches, std::uint32_t weights,
                             float (&products)[Count])
    requires(Units == CudaUnits::WarpTensor)
{
#if __CUDA_ARCH__ >= 800
#pragma unroll
    for (int group = 0; group < Count / 4; group += 2) {
        std::uint32_t b[4];
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                     : "r"(16 * (weights + 16 * group + laneIndex())));
#pragma unroll
        for (int half = 0; half < 2; ++half) {
            float* d = products + 4 * (group + half);
            asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                "{%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
                : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
                : "r"(patches.pairs[0]), "r"(patches.pairs[1]), "r"(patches.pairs[2]),
                  "r"(patches.pairs[3]), "r"(b[2 * half]), "r"(b[2 * half + 1]),
                  "f"(First ? 0 : d[0]), "f"(First ? 0 : d[1]), "f"(First ? 0 : d[2]),
                  "f"(First ? 0 : d[3]));
        }
    }
#endif
}

// wgmma names every register of its result, so these spell out 16 at a time.
#define EVOFILTER_4(d, i) "+f"(d[i]), "+f"(d[(i) + 1]), "+f"(d[(i) + 2]), "+f"(d[(i) + 3])
#define EVOFILTER_16(d, i)                                                                         \
    EVOFILTER_4(d, i), EVOFILTER_4(d, (i) + 4), EVOFILTER_4(d, (i) + 8), EVOFILTER_4(d, (i) + 12)
#define EVOFILTER_TO_31                                                                            \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15"                                        \
    ",%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31"
#define EVOFILTER_TO_63                                                                            \
    EVOFILTER_TO_31 ",%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47"             \
                    ",%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define EVOFILTER_WGMMA(shape, results, operands, ...)                                             \
    asm volatile("wgmma.mma_async.sync.aligned." shape ".f32.f16.f16 {" results "}, " operands     \
                 ", 1, 1, 0;"                                                                      \
                 : __VA_ARGS__                                                                     \
                 : "r"(patches.pairs[0]), "r"(patches.pairs[1]), "r"(patches.pairs[2]),            \
                   "r"(patches.pairs[3]), "l"(descriptor), "n"(First ? 0 : 1))

/// The same for four consecutive warps at once. It only starts the work.
template <CudaUnits Units, bool First, int Count>
__device__ void multiplyStep(const Patches& patches, std::uint32_t weights,
                             float (&products)[Count])
    requires(Units == CudaUnits::WarpgroupTensor)
{
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    // The address, the stride to the next 8 taps and that to the next 8 candidates, all over 16.
    const std::uint64_t descriptor = (weights + (128U / 16 << 16)) | (256ULL / 16) << 32;
    if constexpr (Count == 64)
        EVOFILTER_WGMMA("m64n128k16", EVOFILTER_TO_63, "{%64,%65,%66,%67}, %68, %69",
                        EVOFILTER_16(products, 0), EVOFILTER_16(products, 16),
                        EVOFILTER_16(products, 32), EVOFILTER_16(products, 48));
    else
        EVOFILTER_WGMMA("m64n64k16", EVOFILTER_TO_31, "{%32,%33,%34,%35}, %36, %37",
                        EVOFILTER_16(products, 0), EVOFILTER_16(products, 16));
#endif
}

#undef EVOFILTER_4
#undef EVOFILTER_16
#undef EVOFILTER_TO_31
#undef EVOFILTER_TO_63
#undef EVOFILTER_WGMMA

/// Issues several steps back to back, and waits for them.
template <CudaUnits Units, bool First, int Steps, int Count>
__device__ void multiplyBurst(const Patches (&patches)[Steps], std::uint32_t weights,
                              float (&products)[Count]) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    if constexpr (Units == CudaUnits::WarpgroupTensor)
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#endif
    multiplyStep<Units, First>(patches[0], weights, products);
#pragma unroll
    for (int step = 1; step < Steps; ++step)
        multiplyStep<Units, false>(patches[step], weights + step * stepOctets<2 * Count>, products);
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    if constexpr (Units == CudaUnits::WarpgroupTensor) {
        asm volatile("wgmma.commit_group.sync.aligned;\n"
                     "wgmma.wait_group.sync.aligned 0;" ::
                         : "memory");
#pragma unroll
        for (float& product : products)
            asm volatile("" : "+f"(product)); // keeps the compiler from reading it earlier
    }
#endif
}

/// Call after writing weights to shared memory, before the barrier: wgmma reads by another path.
__device__ inline void publishWeights() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
}

} // namespace evofilter::cuda
