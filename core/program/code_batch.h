// The code of a whole generation, in one piece that a GPU can take.
#pragma once

#include "core/program/code.h"

namespace evofilter {

class CodeBatch {
public:
    /// On all threads.
    void compile(std::span<const Program> programs, const SwatchLayout& layout, float inputBound);

    [[nodiscard]] int count() const { return static_cast<int>(extents_.size()); }
    [[nodiscard]] std::span<const Instruction> operator[](int program) const {
        return instructions().subspan(extents_[program].first, extents_[program].length);
    }

    struct alignas(8) Extent {
        int first = 0;
        int length = 0;
    };
    [[nodiscard]] std::span<const Extent> extents() const { return extents_; }
    [[nodiscard]] std::span<const Instruction> instructions() const { return instructions_; }

private:
    std::vector<Extent> extents_;
    std::vector<Instruction> instructions_;
};

} // namespace evofilter
