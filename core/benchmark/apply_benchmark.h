// Times applyFilter from an image in memory to a new one.
#pragma once

#include "core/benchmark/workload.h"
#include "core/image/image.h"

#include <stop_token>

namespace evofilter {

/// Makes a workload's image and one random mask with a bias, to time several times.
class ApplyBenchmark {
public:
    explicit ApplyBenchmark(const Workload& workload);

    /// Repeats for about `seconds`. Throws an Error if the output is wrong, and Cancelled when
    /// stopped.
    [[nodiscard]] Timing time(double seconds, const std::stop_token& stop = {}) const;

private:
    [[nodiscard]] std::vector<double> errors(const Image& output) const;

    Image input_;
    Filter filter_;
};

} // namespace evofilter
