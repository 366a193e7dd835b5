// Makes random terminals and trees from a vocabulary.
#pragma once

#include "core/numeric/split_mix.h"
#include "core/program/vocabulary.h"

namespace evofilter {

class TreeGrower {
public:
    /// Uses only inputs that `available` has, of which the vocabulary must allow one. `white` is
    /// the size of the source's values.
    TreeGrower(const Vocabulary& vocabulary, const Reaches& available, double white);

    [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
    [[nodiscard]] std::span<const Op> operators() const { return operators_; }
    [[nodiscard]] bool allows(Tree tree) const;
    /// Whether a node is an input that the vocabulary and the swatches have.
    [[nodiscard]] bool canRead(const Node& node) const;

    [[nodiscard]] Node constant(SplitMix& random) const;
    /// Between black and white, and most often near either.
    [[nodiscard]] Node threshold(SplitMix& random) const;
    [[nodiscard]] Node input(SplitMix& random) const;
    [[nodiscard]] Node terminal(SplitMix& random) const;
    /// No deeper than `depth`; with `full`, that deep everywhere.
    [[nodiscard]] Program tree(int depth, bool full, SplitMix& random) const;

private:
    void grow(int depth, bool full, SplitMix& random, Program& program) const;

    Vocabulary vocabulary_;
    Reaches reaches_;
    double white_;
    std::vector<Op> operators_;
    /// An input is listed as often as it should be drawn.
    std::vector<int> inputs_;
};

} // namespace evofilter
