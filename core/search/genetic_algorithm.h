// A generational genetic algorithm on real genes.
#pragma once

#include "core/search/operators.h"
#include "core/search/search.h"

#include <optional>

namespace evofilter {

class GeneticAlgorithm final : public Search {
public:
    /// Every candidate carries its own mutation step, which it inherits and which selection
    /// thereby adapts. With `fixedStep`, all mutations have that size, as in a textbook.
    GeneticAlgorithm(const GaOptions& options, const SearchStart& start, std::uint64_t seed,
                     std::optional<float> fixedStep = {});

    [[nodiscard]] int population() const override { return options_.population; }
    [[nodiscard]] std::span<const float> ask() const override { return current_.genes; }
    void prepare() override;
    void tell(std::span<const double> losses) override;
    void adopt(std::span<const float> genes, float step) override;

private:
    struct Generation {
        std::vector<float> genes;
        std::vector<float> steps;
    };

    void keepElites(std::span<const double> losses);

    GaOptions options_;
    int genes_;
    bool adaptive_;
    float stepLimit_;
    BulkRandom random_;
    ParentSelector selector_;
    Generation current_;
    Generation next_;
    std::vector<int> order_;

    /// Whether the next generation's random numbers, below and in the selector, have been drawn.
    bool prepared_ = false;
    std::vector<float> shares_;
    std::vector<float> mutations_;
    std::vector<float> stepFactors_;
};

} // namespace evofilter
