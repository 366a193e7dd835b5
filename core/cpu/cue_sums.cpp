// Sums the cues of a photo's superpixels, on all threads.
#include "core/cpu/cue_sums.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>

namespace evofilter {

std::vector<std::int64_t> sumCuesOnCpu(const CueInputs& inputs) {
    using Table = std::vector<std::int64_t>;
    const auto addTo = [](std::int64_t* totals, const auto& more) {
        std::transform(std::begin(more), std::end(more), totals, totals, std::plus());
    };
    constexpr int worthATable = 64;
    return tbb::parallel_reduce(
        tbb::blocked_range(0, inputs.lumas[0].height, worthATable),
        Table(inputs.count * cue_sum::count),
        [&](const tbb::blocked_range<int>& rows, Table table) {
            for (int y = rows.begin(); y < rows.end(); ++y)
                sumCueRuns(inputs, y, 0, inputs.lumas[0].width,
                           [&](int superpixel, const CueSums& sums) {
                               addTo(&table[superpixel * cue_sum::count], sums);
                           });
            return table;
        },
        [&](Table table, const Table& other) {
            addTo(table.data(), other);
            return table;
        });
}

} // namespace evofilter
