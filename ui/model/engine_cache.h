// Keeps the engine open between runs, since opening a GPU takes a second.
#pragma once

#include "core/settings/engine_opener.h"

#include <mutex>

namespace evofilter::ui {

/// For any thread but the GUI's, which must not wait for an engine.
class EngineCache {
public:
    explicit EngineCache(EngineOpener opener) : opener_(std::move(opener)) {}

    OpenedEngine open(const EngineSettings& settings) {
        const std::scoped_lock lock(mutex_);
        if (!opened_.engine || settings_ != settings) {
            opened_ = opener_(settings);
            settings_ = settings;
        }
        return opened_;
    }

    /// After a failure, so that the next run finds out afresh what works.
    void forget() {
        const std::scoped_lock lock(mutex_);
        opened_ = {};
    }

private:
    EngineOpener opener_;
    std::mutex mutex_;
    OpenedEngine opened_;
    EngineSettings settings_;
};

} // namespace evofilter::ui
