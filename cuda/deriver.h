// Derives channels on the GPU.
#pragma once

#include "core/channels/recipe.h"
#include "core/image/plane.h"
#include "cuda/device.h"

#include <memory>
#include <span>
#include <stop_token>

namespace evofilter::cuda {

/// Keeps its memory from call to call. Calls from several threads take turns.
class Deriver {
public:
    explicit Deriver(Device device);
    ~Deriver();

    /// See Engine::derive.
    [[nodiscard]] std::vector<cv::Mat> derive(const Recipe& recipe, std::span<const Plane> bands,
                                              const std::stop_token& stop) const;

private:
    struct Resources;
    Device device_;
    std::unique_ptr<Resources> resources_;
};

} // namespace evofilter::cuda
