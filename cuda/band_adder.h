// A cube's moments on the GPU.
#pragma once

#include "core/channels/band_moments.h"
#include "core/image/image.h"
#include "cuda/runtime.h"

#include <mutex>
#include <stop_token>

namespace evofilter::cuda {

/// The upload takes longer than the arithmetic. So while the CPU's threads copy one slab of the
/// cube to pinned memory, the slab before travels and the one before that is multiplied. Pinning is
/// slow too, so the memory is kept for the next cube.
class BandAdder {
public:
    /// On the calling thread's GPU, which must always be the same. Callers take turns.
    BandMoments momentsOf(const Image& cube, const std::stop_token& stop);

private:
    struct Lane {
        Stream stream{false};
        Buffer<std::byte, Memory::Mapped> pinned{};
        Buffer<std::byte> slab{};
    };

    void waitForLanes() const;

    std::mutex mutex_;
    std::vector<Lane> lanes_;
    Buffer<double> partial_;
    Buffer<double, Memory::Mapped> total_;
};

} // namespace evofilter::cuda
