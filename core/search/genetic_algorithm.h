// A generational genetic algorithm on real genes.
#pragma once

#include "core/numeric/random.h"
#include "core/search/ga_options.h"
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
    void tell(std::span<const double> losses) override;
    void adopt(std::span<const float> genes, float step) override;

private:
    struct Generation {
        std::vector<float> genes;
        std::vector<float> logSteps;
    };

    void keepElites(std::span<const double> losses);
    void drawMutations();
    void breed(int child);

    GaOptions options_;
    int genes_;
    float logStepLimit_;
    float stepDrift_;
    Random random_;
    Generation current_;
    Generation next_;

    // Scratch for one generation: an entry for each gene, parent or candidate.
    std::vector<float> shares_;
    std::vector<float> mutations_;
    std::vector<float> stepMutations_;
    std::vector<int> parents_;
    std::vector<int> order_;
};

} // namespace evofilter
