// The code of a whole generation, in one piece that a GPU can take.
#include "core/program/code_batch.h"

#include <tbb/parallel_for.h>

namespace evofilter {

void CodeBatch::compile(std::span<const Program> programs, const SwatchLayout& layout,
                        float inputBound) {
    extents_.clear();
    int room = 0;
    for (const Program& program : programs) {
        extents_.push_back({room});
        room += mostInstructions(program);
    }
    instructions_.resize(room);
    constexpr int worthAThread = 32;
    tbb::parallel_for(tbb::blocked_range(0, count(), worthAThread), [&](const auto& part) {
        for (int p = part.begin(); p < part.end(); ++p)
            extents_[p].length = evofilter::compile(programs[p], layout, inputBound,
                                                    &instructions_[extents_[p].first]);
    });
}

} // namespace evofilter
