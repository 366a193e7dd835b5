// The sources as a filter takes them, each checked against its scale and its bands only once.
#include "ui/model/conformed_sources.h"

#include "core/apply/conform.h"
#include "ui/support/shared_pixels.h"

namespace evofilter::ui {

ConformedSources::Source ConformedSources::of(const Filter& filter, const Image& source,
                                              bool asIs) {
    Filter lasting = filter;
    std::ranges::fill(lasting.masks, Mask());
    lasting.program = {};
    if (lasting != filter_ || asIs != asIs_)
        known_.clear();
    filter_ = std::move(lasting);
    asIs_ = asIs;

    for (const Known& each : known_)
        if (sharePixels(each.given, source) && each.given.pages() == source.pages())
            return each.conformed;
    const auto conform = [filter, source, asIs] {
        return conformed(filter, source, {.asIs = asIs});
    };
    known_.push_back({source, std::async(std::launch::deferred, conform)});
    return known_.back().conformed;
}

void ConformedSources::keepOnly(std::span<const PairEntry> entries) {
    std::erase_if(known_, [&](const Known& each) {
        return std::ranges::none_of(entries, [&](const PairEntry& entry) {
            return sharePixels(entry.pair().source, each.given);
        });
    });
}

} // namespace evofilter::ui
