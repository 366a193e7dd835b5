// Integer weights: the values that they can take, and the short steps between masks of them.
#pragma once

#include "core/constraints/mask_space.h"
#include "core/numeric/bulk_random.h"

#include <span>

namespace evofilter {

/// Whole numbers to add to a few groups.
class Move {
public:
    struct Term {
        int group = 0;
        double amount = 0;

        auto operator<=>(const Term&) const = default;
    };

    /// Merges with any term of the same group.
    void add(int group, double amount);
    [[nodiscard]] std::span<const Term> terms() const { return {terms_.data(), count_}; }
    /// The mean square of the change that it makes to the output.
    [[nodiscard]] double power(const Eigen::MatrixXd& gram) const;
    void applyTo(Eigen::VectorXd& values) const;

private:
    std::array<Term, 8> terms_{};
    std::size_t count_ = 0;
};

class Lattice {
public:
    explicit Lattice(const WeightProblem& problem);

    [[nodiscard]] const MaskSpace& space() const { return space_; }
    /// The allowed value that is nearest to this one.
    [[nodiscard]] double nearest(double value) const;
    /// The allowed value above or below an allowed one; itself at the end of the range.
    [[nodiscard]] double next(double value, double direction) const;
    /// What the values lack of the fixed sum.
    [[nodiscard]] double deficit(const Eigen::VectorXd& values) const;
    [[nodiscard]] int tapsAdded(const Eigen::VectorXd& values, const Move& move) const;

    /// A random move that keeps every constraint. It has no terms if the draw would break one.
    [[nodiscard]] Move propose(const Eigen::VectorXd& values, int tapsUsed,
                               BulkRandom& random) const;

private:
    MaskSpace space_;
    double lowest_;
    double highest_;
    /// Those that change the output least: in a photograph, differences between neighbouring taps
    /// of the first few orders.
    std::vector<Move> shortMoves_;
};

} // namespace evofilter
