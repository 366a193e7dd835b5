// The sources as a filter takes them, each checked against its scale and its bands only once.
#pragma once

#include "core/filter/filter.h"
#include "ui/model/pair_entry.h"

#include <future>
#include <span>

namespace evofilter::ui {

/// For the GUI thread, which it keeps free of the work.
class ConformedSources {
public:
    /// The first thread to ask does the work. It throws the Error for a source that is refused.
    using Source = std::shared_future<Image>;

    Source of(const Filter& filter, const Image& source, bool asIs);
    void keepOnly(std::span<const PairEntry> entries);

private:
    struct Known {
        Image given;
        Source conformed;
    };

    /// Without its weights and its program, which change with every generation.
    Filter filter_;
    bool asIs_ = false;
    std::vector<Known> known_;
};

} // namespace evofilter::ui
