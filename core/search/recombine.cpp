// The arithmetic of breeding.
#include "core/search/recombine.h"

#include "core/base/simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/search/recombine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <typename Tag>
HWY_INLINE void recombineWith(Tag d, const Brood& brood, const float* parentGenes,
                              float* children) {
    const std::size_t lanes = hn::Lanes(d);
    const std::size_t genes = brood.genes;
    for (std::size_t child = 0; child < brood.steps.size(); ++child) {
        const float* first = parentGenes + brood.parents[2 * child] * genes;
        const float* second = parentGenes + brood.parents[2 * child + 1] * genes;
        const auto step = hn::Set(d, brood.steps[child]);
        for (std::size_t start = 0; start < genes; start += lanes) {
            const std::size_t gene = std::min(start, genes - lanes); // the last vector overlaps
            const std::size_t at = child * genes + gene;
            const auto a = hn::LoadU(d, first + gene);
            const auto crossed = hn::MulAdd(hn::LoadU(d, &brood.shares[at]),
                                            hn::Sub(hn::LoadU(d, second + gene), a), a);
            hn::StoreU(hn::MulAdd(step, hn::LoadU(d, &brood.mutations[at]), crossed), d,
                       children + at);
        }
    }
}

void recombine(const Brood& brood, const float* parentGenes, float* children) {
    if (brood.genes >= 8)
        recombineWith(hn::CappedTag<float, 8>(), brood, parentGenes, children);
    else
        recombineWith(hn::CappedTag<float, 1>(), brood, parentGenes, children);
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(recombine);

void recombine(const Brood& brood, std::span<const float> parentGenes, std::span<float> children) {
    HWY_DYNAMIC_DISPATCH(recombine)(brood, parentGenes.data(), children.data());
}

} // namespace evofilter
#endif
