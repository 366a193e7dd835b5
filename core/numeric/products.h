// The two matrix products that are too hot for Eigen, whose instruction set is fixed at build time.
// Both give the same bits on any number of threads.
#pragma once

#include <span>
#include <vector>

namespace evofilter {

/// The products read rows in whole vectors, so rows are padded to a multiple of this.
inline constexpr int rowPadding = 32;

/// y = offset + x * matrix, for many row vectors x at once.
class AffineMap {
public:
    AffineMap() = default;
    /// `matrix` is row-major, with as many columns as `offset` has entries.
    AffineMap(std::span<const double> matrix, std::span<const double> offset);

    /// `in` and `out` hold the same number of rows, without padding.
    void apply(std::span<const float> in, std::span<float> out) const;

private:
    int inputs_ = 0;
    int outputs_ = 0;
    /// The padded rows of the matrix, then the offset.
    std::vector<float> rows_;
};

/// Adds samples' * samples to the upper triangle of `gram`; entries below it become meaningless.
/// Both are row-major with `columns` columns, a multiple of rowPadding.
void addGram(std::span<const double> samples, int columns, std::span<double> gram);

} // namespace evofilter
