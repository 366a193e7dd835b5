// A tile's targets, weights and clip limits, folded into the least arithmetic for each evaluation.
#pragma once

#include "cuda/kernels/sub_image.cuh"

namespace evofilter::cuda {

/// Up to three numbers for each pixel. A kernel computes the part of an output that depends on the
/// candidate, a "product"; the terms hold all the rest.
struct PixelTerms {
    /// Every fourth row is followed by one spare quad, so that pixels four rows apart lie in
    /// different banks.
    static constexpr int quads = quadsPerTile + Tile::maxHeight / 4;
    __device__ static int place(int quad) { return quad + quad / (4 * quadsPerRow); }

    float4 offset[quads];
    float4 factor[quads];
    float4 target[quads];
};

template <Loss Kind, bool Clips>
class PixelLoss {
public:
    /// `unit` turns a product into a part of the output.
    __device__ PixelLoss(const Model& model, float unit)
        : low_(model.low), span_(model.high - model.low), unit_(Clips ? unit / span_ : unit) {}

    /// Fills the terms of one quad. `common` is the part of the output that all candidates share.
    /// Pixels outside the tile get no weight.
    __device__ void stage(PixelTerms& terms, const Tile& tile, int quad, const QuadTargets& wanted,
                          const float (&common)[4]) const {
        float offset[4];
        float factor[4];
        float target[4];
        for (int i = 0; i < 4; ++i) {
            const bool inside =
                quad % quadsPerRow * 4 + i < tile.width && quad / quadsPerRow < tile.height;
            const float weight = inside ? scalar::errorFactor<Kind>(wanted.weight[i]) : 0;
            const float output = common[i] + wanted.base[i];
            offset[i] =
                Clips ? (output - low_) * (1 / span_) : (output - wanted.target[i]) * weight;
            factor[i] = weight * (Clips ? span_ : unit_);
            target[i] = weight * (wanted.target[i] - low_);
        }
        const int place = PixelTerms::place(quad);
        terms.offset[place] = pack(offset);
        terms.factor[place] = pack(factor);
        if (Clips)
            terms.target[place] = pack(target);
    }

    /// Three instructions, or two without clipping: the clip limits are mapped to 0 and 1, where
    /// saturation is free.
    __device__ float add(float sum, float product, float offset, float factor, float target) const {
        return scalar::addLoss<Kind>(sum,
                                     Clips ? factor * __saturatef(product * unit_ + offset) - target
                                           : factor * product + offset);
    }

private:
    float low_;
    float span_;
    float unit_;
};

/// Calls `use` with the std::type_identity of the model's PixelLoss.
template <typename Use>
auto withPixelLoss(const Model& model, Use&& use) {
    return withLoss(model.loss, [&](auto loss) {
        constexpr Loss kind = decltype(loss)::value;
        return model.clips() ? use(std::type_identity<PixelLoss<kind, true>>())
                             : use(std::type_identity<PixelLoss<kind, false>>());
    });
}

} // namespace evofilter::cuda
