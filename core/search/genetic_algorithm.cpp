// A generational genetic algorithm on real genes.
#include "core/search/genetic_algorithm.h"

#include "core/search/operators.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace evofilter {
namespace {

/// The deviation of the change in a step's logarithm from parents to child.
constexpr float stepDrift = 0.3F;
/// Steps stay within this many e-folds of their limit, which keeps them clear of subnormals.
constexpr float stepRange = 25;

} // namespace

GeneticAlgorithm::GeneticAlgorithm(const GaOptions& options, const SearchStart& start,
                                   std::uint64_t seed, std::optional<float> fixedStep)
    : options_(options),
      genes_(static_cast<int>(start.genes.size())),
      logStepLimit_(std::log(fixedStep.value_or(start.stepLimit))),
      stepDrift_(fixedStep ? 0 : stepDrift),
      random_(seed),
      shares_(start.genes.size() * options.population),
      mutations_(shares_.size()),
      stepMutations_(options.population),
      parents_(2 * options.population),
      order_(options.population) {
    current_ = next_ = {shares_, stepMutations_};
    random_.fillNormal(mutations_);
    for (int c = 0; c < options.population; ++c) {
        const float logStep = std::lerp(std::log(start.smallestStep), std::log(start.largestStep),
                                        static_cast<float>(c) / static_cast<float>(population()));
        const float scatter = c == 0 ? 0 : std::exp(logStep);
        for (int g = 0; g < genes_; ++g)
            current_.genes[c * genes_ + g] = start.genes[g] + scatter * mutations_[c * genes_ + g];
        current_.logSteps[c] = fixedStep ? logStepLimit_ : logStep;
    }
}

void GeneticAlgorithm::tell(std::span<const double> losses) {
    keepElites(losses);
    selectParents(options_, losses, random_, parents_);
    drawMutations();
    drawCrossover(options_, genes_, random_, shares_);
    for (int child = options_.elites; child < options_.population; ++child)
        breed(child);
    std::swap(current_, next_);
}

void GeneticAlgorithm::adopt(std::span<const float> genes, float step) {
    std::ranges::copy(genes, current_.genes.begin());
    if (stepDrift_ > 0)
        current_.logSteps.front() = std::log(step);
}

void GeneticAlgorithm::keepElites(std::span<const double> losses) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::partial_sort(order_, order_.begin() + options_.elites, {},
                              [&](int c) { return std::pair(losses[c], c); });
    for (int elite = 0; elite < options_.elites; ++elite) {
        std::copy_n(&current_.genes[order_[elite] * genes_], genes_, &next_.genes[elite * genes_]);
        next_.logSteps[elite] = current_.logSteps[order_[elite]];
    }
}

void GeneticAlgorithm::drawMutations() {
    random_.fillNormal(stepMutations_);
    random_.fillNormal(mutations_);
    if (options_.mutationRate < 1) {
        std::vector<float>& draws = shares_; // not needed until the crossover
        random_.fillUniform(draws);
        const auto rate = static_cast<float>(options_.mutationRate);
        for (std::size_t i = 0; i < draws.size(); ++i)
            mutations_[i] = draws[i] < rate ? mutations_[i] : 0;
    }
}

void GeneticAlgorithm::breed(int child) {
    const int first = parents_[2 * child];
    const int second = parents_[2 * child + 1];
    const float inherited = (current_.logSteps[first] + current_.logSteps[second]) / 2;
    next_.logSteps[child] = std::clamp(inherited + stepDrift_ * stepMutations_[child],
                                       logStepLimit_ - stepRange, logStepLimit_);
    const float step = std::exp(next_.logSteps[child]);

    const float* a = &current_.genes[first * genes_];
    const float* b = &current_.genes[second * genes_];
    const float* share = &shares_[child * genes_];
    const float* mutation = &mutations_[child * genes_];
    float* __restrict genes = &next_.genes[child * genes_];
    for (int g = 0; g < genes_; ++g)
        genes[g] = a[g] + share[g] * (b[g] - a[g]) + step * mutation[g];
}

} // namespace evofilter
