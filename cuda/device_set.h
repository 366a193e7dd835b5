// A training set's copy in GPU memory.
#pragma once

#include "core/fitness/training_set.h"
#include "cuda/kernels/job.h"
#include "cuda/runtime.h"

#include <map>
#include <tuple>

namespace evofilter::cuda {

/// Samples keep their depth, and a plane that several sheets share is uploaded once.
class DeviceSet {
public:
    DeviceSet(const TrainingSet& set, const Stream& stream);

    [[nodiscard]] DeviceTiles tiles(TileRange range) const {
        return {model_, sheets_.data(), tiles_.data() + range.first, range.count};
    }

private:
    PlaneView upload(const Plane& plane, const Stream& stream);

    Model model_;
    /// By the first sample, the bytes of a row, the rows and their step: crops can share an origin.
    std::map<std::tuple<const void*, std::size_t, int, std::size_t>, Buffer<std::byte>> samples_;
    Buffer<PlaneView> inputs_;
    Buffer<SheetView> sheets_;
    Buffer<Tile> tiles_;
};

} // namespace evofilter::cuda
