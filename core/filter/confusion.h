// How a classifier's answers compare with the labels.
#pragma once

#include <vector>

namespace evofilter {

/// A share of nothing is 0.
struct Confusion {
    /// How many pixels of each class (a row) were taken for each class (a column).
    std::vector<std::vector<double>> counts{};

    [[nodiscard]] int classes() const { return static_cast<int>(counts.size()); }
    [[nodiscard]] double labelled(int number) const;
    [[nodiscard]] double predicted(int number) const;

    [[nodiscard]] double accuracy() const;
    [[nodiscard]] double f1(int number) const;
    /// Intersection over union.
    [[nodiscard]] double iou(int number) const;
    /// Over the classes that have labelled pixels.
    [[nodiscard]] double meanF1() const;
    [[nodiscard]] double meanIou() const;

    bool operator==(const Confusion&) const = default;
};

constexpr double f1Of(double hits, double labelled, double predicted) {
    return hits > 0 ? 2 * hits / (labelled + predicted) : 0;
}

} // namespace evofilter
