// Goodnight's sweep operator: a least-squares fit that variables enter and leave one at a time.
#pragma once

#include <Eigen/Core>
#include <tbb/parallel_for.h>

#include <vector>

namespace evofilter {

/// A symmetric matrix of normal equations, with the right-hand side as its last row. That row holds
/// the solution for the variables that are in, and what each of the others has left to explain.
/// Its last entry is the error.
class Tableau {
public:
    /// Only the lower triangle is read.
    explicit Tableau(Eigen::MatrixXd equations)
        : lower_(std::move(equations)), in_(lower_.rows()) {}

    [[nodiscard]] double operator()(Eigen::Index i, Eigen::Index j) const {
        return lower_(std::max(i, j), std::min(i, j));
    }
    [[nodiscard]] double side(Eigen::Index i) const { return lower_(lower_.rows() - 1, i); }
    [[nodiscard]] double error() const { return side(lower_.rows() - 1); }
    [[nodiscard]] bool in(Eigen::Index i) const { return in_[i]; }

    /// Changes the right-hand side of a variable that is out.
    void shift(Eigen::Index i, double amount) { lower_(lower_.rows() - 1, i) += amount; }

    /// Brings a variable in, or takes it out.
    void sweep(Eigen::Index k) {
        const Eigen::Index count = lower_.rows();
        const double pivot = lower_(k, k);
        Eigen::VectorXd column = lower_.col(k);
        column.head(k) = lower_.row(k).head(k);
        constexpr Eigen::Index width = 128;
        tbb::parallel_for(Eigen::Index{0}, count, width, [&](Eigen::Index first) {
            for (Eigen::Index j = first; j < std::min(first + width, count); ++j)
                lower_.col(j).tail(count - j) -= column[j] / pivot * column.tail(count - j);
        });
        column /= in_[k] ? -pivot : pivot;
        lower_.col(k).tail(count - k) = column.tail(count - k);
        lower_.row(k).head(k) = column.head(k);
        lower_(k, k) = -1 / pivot;
        in_[k] = !in_[k];
    }

private:
    Eigen::MatrixXd lower_;
    std::vector<bool> in_;
};

} // namespace evofilter
