// Seeded random numbers in bulk. Each is a hash of a key and its index, so the loops vectorise.
#include "core/numeric/bulk_random.h"

#include "core/base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/bulk_random.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

HWY_INLINE std::uint32_t bits(std::uint64_t key, std::uint32_t index) {
    const auto stride = static_cast<std::uint32_t>(key >> 32U) | 1U;
    return scramble(static_cast<std::uint32_t>(key) + index * stride);
}

void uniform(std::uint64_t key, float* out, std::uint32_t count) {
    for (std::size_t i = 0; i < count; ++i)
        out[i] = static_cast<float>(static_cast<int>(bits(key, i) >> 8U)) * 0x1p-24F;
}

void normal(std::uint64_t key, float* out, std::uint32_t count) {
    constexpr int mean = 4 * 255 / 2;
    constexpr float deviation = 147.80054F; // sqrt(4 (256^2 - 1) / 12)
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t bytes = bits(key, i);
        const std::uint32_t pairs = (bytes & 0x00ff00ffU) + ((bytes >> 8U) & 0x00ff00ffU);
        const auto sum = static_cast<int>((pairs & 0xffffU) + (pairs >> 16U));
        out[i] = static_cast<float>(sum - mean) * (1 / deviation);
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(uniform);
HWY_EXPORT(normal);

void BulkRandom::fillUniform(std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(uniform)(keys_(), out.data(), out.size());
}

void BulkRandom::fillNormal(std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(normal)(keys_(), out.data(), out.size());
}

} // namespace evofilter
#endif
