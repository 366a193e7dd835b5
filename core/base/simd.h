// The instruction sets that vector code is built for. Include it before any Highway header.
#pragma once

// Register blocks are arrays of vectors, which the scalable sets do not allow. SSSE3 and the
// later flavours of AVX-512 add nothing that is used here. Highway keeps adding such flavours,
// always in the bits below HWY_AVX3.
#define HWY_DISABLED_TARGETS                                                                       \
    (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | (HWY_AVX3 - 1))
