// Early rejection: scores a generation on a few tiles, and only its winner on many.
#pragma once

#include "core/fitness/training_set.h"

namespace evofilter {

/// The last tiles. A set too small to spare a whole one holds nothing out.
constexpr TileRange heldOutOf(TileRange all, double share) {
    const int count = static_cast<int>(share * all.count);
    return {all.count - count, count};
}

/// The sample moves on every generation, so a population cannot adapt to its pixels, and over a
/// run they all count. It grows when it has become too coarse to show the way.
class Screening {
public:
    /// `smallest` is the first sample's number of tiles. With as many as there are, or nearly,
    /// every candidate is simply scored on all of them.
    Screening(TileRange training, int smallest)
        : training_(training),
          sample_{training.first, smallest},
          judged_{training.first, std::min(training.count, std::max(512, 8 * smallest))} {
        settle();
    }

    /// The tiles on which the losses of different generations are compared. Never changes.
    [[nodiscard]] TileRange judged() const { return judged_; }
    /// The tiles for the current generation.
    [[nodiscard]] TileRange sample() const { return sample_; }

    void next() {
        sample_.first += sample_.count;
        settle();
    }

    void grow() {
        sample_.count *= 2;
        settle();
    }

private:
    void settle() {
        if (sample_.count > judged_.count / 2)
            sample_ = judged_;
        // What is left over at the end shifts the next round, so that no tile is always skipped.
        const int places = training_.count - sample_.count + 1;
        sample_.first = training_.first + (sample_.first - training_.first) % places;
    }

    TileRange training_;
    TileRange sample_;
    TileRange judged_;
};

} // namespace evofilter
