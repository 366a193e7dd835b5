// How genes turn into a candidate's parameters.
#pragma once

#include "core/numeric/products.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

/// parameters = origin + axes * genes
class LinearEncoding {
public:
    LinearEncoding(const Eigen::VectorXd& origin, const Eigen::MatrixXd& axes)
        : genes_(static_cast<int>(axes.cols())),
          // Column-major axes are the rows that the map wants.
          map_({axes.data(), static_cast<std::size_t>(axes.size())},
               {origin.data(), static_cast<std::size_t>(origin.size())}) {}

    [[nodiscard]] int genes() const { return genes_; }

    /// Decodes a whole generation.
    void decode(std::span<const float> genes, std::span<float> candidates) const {
        map_.apply(genes, candidates);
    }

private:
    int genes_;
    AffineMap map_;
};

} // namespace evofilter
