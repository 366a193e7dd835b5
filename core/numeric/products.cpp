// The two matrix products that are too hot for Eigen.
#include "core/numeric/products.h"

#include "core/base/integers.h"
#include "core/base/simd.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/products.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/register_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

template <int Rows>
HWY_INLINE void mapPanel(const float* in, int inputs, const float* matrix, int outputs, int column,
                         float* out) {
    using Block = RegisterBlock<float, Rows, 2>;
    const int pitch = roundUp(outputs, rowPadding);
    const float one = 1;
    Block block;
    block.clear();
    for (int k = 0; k < inputs; ++k)
        block.addOuterProduct(in + k, inputs, matrix + k * pitch + column);
    block.addOuterProduct(&one, 0, matrix + inputs * pitch + column);

#pragma GCC unroll 8
    for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 2
        for (int v = 0; v < 2; ++v) {
            const int at = std::min(outputs, column + v * Block::lanes);
            const typename Block::Tag d;
            float values[Block::lanes];
            hn::StoreU(block.sums[r][v], d, values);
            hn::SafeCopyN(outputs - at, d, values, out + r * outputs + at);
        }
    }
}

void mapRows(const float* in, int rows, int inputs, const float* matrix, int outputs, float* out) {
    constexpr int blockRows = 6;
    for (int column = 0; column < outputs; column += RegisterBlock<float, 1, 2>::columns) {
        int r = 0;
        for (; r + blockRows <= rows; r += blockRows)
            mapPanel<blockRows>(in + r * inputs, inputs, matrix, outputs, column,
                                out + r * outputs);
        for (; r < rows; ++r)
            mapPanel<1>(in + r * inputs, inputs, matrix, outputs, column, out + r * outputs);
    }
}

/// Adds one square of rowPadding x rowPadding entries.
void addGramSquare(std::span<const double> samples, int columns, int top, int left, double* gram) {
    constexpr int blockRows = HWY_MAX_BYTES == 64 ? 8 : 4;
    constexpr int cachedSamples = 64;
    using Block = RegisterBlock<double, blockRows, 2>;
    const int count = static_cast<int>(samples.size() / columns);
    for (int first = 0; first < count; first += cachedSamples) {
        const int end = std::min(first + cachedSamples, count);
        for (int x = left; x < left + rowPadding; x += Block::columns) {
            for (int y = top; y < std::min(top + rowPadding, x + Block::columns); y += blockRows) {
                Block block;
                block.clear();
                for (int k = first; k < end; ++k)
                    block.addOuterProduct(&samples[k * columns + y], 1, &samples[k * columns + x]);
                double sums[blockRows][Block::columns];
                block.store(sums[0], Block::columns);
                for (int r = 0; r < blockRows; ++r)
                    for (int c = 0; c < Block::columns; ++c)
                        gram[(y + r) * columns + x + c] += sums[r][c];
            }
        }
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(mapRows);
HWY_EXPORT(addGramSquare);

AffineMap::AffineMap(std::span<const double> matrix, std::span<const double> offset)
    : inputs_(static_cast<int>(matrix.size() / offset.size())),
      outputs_(static_cast<int>(offset.size())) {
    const std::size_t pitch = roundUp(outputs_, rowPadding);
    rows_.resize((inputs_ + 1) * pitch);
    for (int r = 0; r <= inputs_; ++r) {
        const auto row = r < inputs_ ? matrix.subspan(r * offset.size(), offset.size()) : offset;
        std::ranges::copy(row, &rows_[r * pitch]);
    }
}

void AffineMap::apply(std::span<const float> in, std::span<float> out) const {
    const int rows = static_cast<int>(out.size() / outputs_);
    const auto map = [&](std::size_t first, int count) {
        HWY_DYNAMIC_DISPATCH(mapRows)
        (in.data() + first * inputs_, count, inputs_, rows_.data(), outputs_,
         out.data() + first * outputs_);
    };
    // Waking other threads costs as much as about this many multiplications.
    constexpr std::size_t worthThreads = 4'000'000;
    if (out.size() * inputs_ < worthThreads) {
        map(0, rows);
        return;
    }
    constexpr int taskRows = 24;
    tbb::parallel_for(0, rows, taskRows,
                      [&](int first) { map(first, std::min(taskRows, rows - first)); });
}

void addGram(std::span<const double> samples, int columns, std::span<double> gram) {
    const int side = columns / rowPadding;
    tbb::parallel_for(0, side * side, [&](int square) {
        const int top = square / side * rowPadding;
        const int left = square % side * rowPadding;
        if (left >= top)
            HWY_DYNAMIC_DISPATCH(addGramSquare)(samples, columns, top, left, gram.data());
    });
}

} // namespace evofilter
#endif
