// Marks the formulas that host code and GPU kernels share.
#pragma once

#ifdef __CUDACC__
#define EVOFILTER_PORTABLE __host__ __device__ __forceinline__
#else
#define EVOFILTER_PORTABLE inline
#endif

/// Arrays stay in registers only if every loop over them is unrolled.
#ifdef __CUDA_ARCH__
#define EVOFILTER_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define EVOFILTER_UNROLL
#else
#define EVOFILTER_UNROLL _Pragma("GCC unroll 32")
#endif
