// Bounds the threads that the CPU's work runs on.
#pragma once

#include <memory>

namespace evofilter {

/// How many threads a request comes to on this machine. A request for 0 asks for all.
int usableThreads(int requested);

/// How many threads the ThreadLimits that live now allow.
int allowedThreads();

/// While it lives, it bounds all of the program's parallel work. That includes OpenCV's, which
/// runs on the same TBB. Of several limits, the lowest holds.
class ThreadLimit {
public:
    /// 0 sets no limit.
    explicit ThreadLimit(int threads);
    ~ThreadLimit();

private:
    struct Control;
    std::unique_ptr<Control> control_;
};

} // namespace evofilter
