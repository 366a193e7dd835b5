// Derives channels on the CPU, on all its threads.
#pragma once

#include "core/channels/recipe.h"
#include "core/image/plane.h"

#include <span>
#include <stop_token>

namespace evofilter {

/// See Engine::derive.
std::vector<cv::Mat> deriveOnCpu(const Recipe& recipe, std::span<const Plane> bands,
                                 const std::stop_token& stop);

/// The float planes of one stage, from all the planes before it.
std::vector<cv::Mat> derive(const Mix& mix, std::span<const Plane> planes,
                            const std::stop_token& stop);
std::vector<cv::Mat> derive(const Scales& scales, std::span<const Plane> planes,
                            const std::stop_token& stop);
std::vector<cv::Mat> derive(const Texture& texture, std::span<const Plane> planes,
                            const std::stop_token& stop);

} // namespace evofilter
