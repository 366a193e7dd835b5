// Bounds the threads that the CPU's work runs on.
#include "core/base/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>

#include <algorithm>

namespace evofilter {

int usableThreads(int requested) {
    const int all = tbb::info::default_concurrency();
    return requested == 0 ? all : std::min(requested, all);
}

int allowedThreads() {
    return static_cast<int>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

struct ThreadLimit::Control : tbb::global_control {
    explicit Control(int threads) : tbb::global_control(max_allowed_parallelism, threads) {}
};

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_unique<Control>(usableThreads(threads))) {}

ThreadLimit::~ThreadLimit() = default;

} // namespace evofilter
