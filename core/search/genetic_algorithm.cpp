// A generational genetic algorithm on real genes.
#include "core/search/genetic_algorithm.h"

#include "core/search/recombine.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace evofilter {
namespace {

/// The deviation of the change in a step's logarithm from parents to child.
constexpr float stepDrift = 0.3F;
/// No step falls below this share of the limit, which keeps the arithmetic clear of subnormals.
constexpr float smallestShare = 1e-11F;

} // namespace

GeneticAlgorithm::GeneticAlgorithm(const GaOptions& options, const SearchStart& start,
                                   std::uint64_t seed, std::optional<float> fixedStep)
    : options_(options),
      genes_(static_cast<int>(start.genes.size())),
      adaptive_(!fixedStep),
      stepLimit_(fixedStep.value_or(start.stepLimit)),
      random_(seed),
      selector_(options),
      order_(options.population),
      shares_(start.genes.size() * options.population),
      mutations_(shares_.size()),
      stepFactors_(options.population, 1) {
    current_ = next_ = {shares_, stepFactors_};
    random_.fillNormal(mutations_);
    for (int c = 0; c < options.population; ++c) {
        const float place = static_cast<float>(c) / static_cast<float>(options.population);
        const float step =
            start.smallestStep * std::pow(start.largestStep / start.smallestStep, place);
        const float scatter = c == 0 ? 0 : step;
        for (int g = 0; g < genes_; ++g)
            current_.genes[c * genes_ + g] = start.genes[g] + scatter * mutations_[c * genes_ + g];
        current_.steps[c] = fixedStep.value_or(step);
    }
}

void GeneticAlgorithm::prepare() {
    if (std::exchange(prepared_, true))
        return;
    selector_.drawNumbers(random_);
    if (adaptive_) {
        random_.fillNormal(stepFactors_);
        for (float& factor : stepFactors_)
            factor = std::exp(stepDrift * factor);
    }
    random_.fillNormal(mutations_);
    if (options_.mutationRate < 1) {
        std::vector<float>& draws = shares_; // not needed until the crossover
        random_.fillUniform(draws);
        const auto rate = static_cast<float>(options_.mutationRate);
        for (std::size_t i = 0; i < draws.size(); ++i)
            mutations_[i] = draws[i] < rate ? mutations_[i] : 0;
    }
    drawCrossover(options_, genes_, random_, shares_);
}

void GeneticAlgorithm::tell(std::span<const double> losses) {
    prepare();
    prepared_ = false;
    const std::span<const int> parents = selector_.select(losses);
    for (int child = 0; child < options_.population; ++child) {
        const double inherited = std::sqrt(double{current_.steps[parents[2 * child]]} *
                                           current_.steps[parents[2 * child + 1]]);
        next_.steps[child] = std::clamp(static_cast<float>(inherited) * stepFactors_[child],
                                        stepLimit_ * smallestShare, stepLimit_);
    }
    recombine({genes_, parents, next_.steps, shares_, mutations_}, current_.genes, next_.genes);
    keepElites(losses);
    std::swap(current_, next_);
}

void GeneticAlgorithm::adopt(std::span<const float> genes, float step) {
    std::ranges::copy(genes, current_.genes.begin());
    if (adaptive_)
        current_.steps.front() = step;
}

void GeneticAlgorithm::keepElites(std::span<const double> losses) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::partial_sort(order_, order_.begin() + options_.elites, {},
                              [&](int c) { return std::pair(losses[c], c); });
    for (int elite = 0; elite < options_.elites; ++elite) {
        std::copy_n(&current_.genes[order_[elite] * genes_], genes_, &next_.genes[elite * genes_]);
        next_.steps[elite] = current_.steps[order_[elite]];
    }
}

} // namespace evofilter
