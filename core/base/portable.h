// Marks the formulas that host code and GPU kernels share.
#pragma once

#ifdef __CUDACC__
#define EVOFILTER_PORTABLE __host__ __device__ __forceinline__
#else
#define EVOFILTER_PORTABLE inline
#endif
