// Improves integer weights on the Gram form, where a move is judged in a few operations.
#pragma once

#include "core/constraints/lattice.h"

#include <stop_token>

namespace evofilter {

/// Changes allowed values until they have the fixed sum. False if it finds no way.
bool restoreSum(const Lattice& lattice, Eigen::VectorXd& values);

/// The best values that simulated annealing meets. `floor` is the cost of the best real ones.
Eigen::VectorXd anneal(const Lattice& lattice, Eigen::VectorXd values, double floor, double effort,
                       const std::stop_token& stop);

} // namespace evofilter
