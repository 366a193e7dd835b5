// How genes turn into a candidate's parameters.
#pragma once

#include "core/numeric/products.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

class Encoding {
public:
    virtual ~Encoding() = default;

    /// Decodes a whole generation. Whatever the genes, every candidate meets the constraints.
    virtual void decode(std::span<const float> genes, std::span<float> candidates) const = 0;
};

/// parameters = origin + axes * genes
class LinearEncoding final : public Encoding {
public:
    LinearEncoding(const Eigen::VectorXd& origin, const Eigen::MatrixXd& axes)
        // Column-major axes are the rows that the map wants.
        : map_({axes.data(), static_cast<std::size_t>(axes.size())},
               {origin.data(), static_cast<std::size_t>(origin.size())}) {}

    void decode(std::span<const float> genes, std::span<float> candidates) const override {
        map_.apply(genes, candidates);
    }

private:
    AffineMap map_;
};

} // namespace evofilter
