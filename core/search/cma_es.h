// The covariance matrix adaptation evolution strategy (Hansen and Ostermeier).
#pragma once

#include "core/search/search.h"

#include <cstdint>
#include <memory>

namespace evofilter {

/// A generation is the distribution's mean and then population - 1 samples. Only their order by
/// loss counts, so each generation may be scored on other pixels.
class CmaEs final : public Search {
public:
    /// Beyond this many genes, only their variances adapt, and the cost is linear in their number.
    static constexpr int mostCorrelatedGenes = 128;

    /// `population` is at least 2.
    CmaEs(int population, const SearchStart& start, std::uint64_t seed);
    ~CmaEs() override;

    [[nodiscard]] int population() const override;
    [[nodiscard]] std::span<const float> ask() const override;
    void prepare() override;
    void tell(std::span<const double> losses) override;
    /// Moves the whole distribution there, keeping its shape.
    void adopt(std::span<const float> genes, float step) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace evofilter
