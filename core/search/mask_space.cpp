// The masks that a search may choose among.
#include "core/search/mask_space.h"

#include <numeric>

namespace evofilter {

Subspace maskSpace(const Model& model) {
    std::vector<int> order(model.parameters());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int parameter) {
        const int x = parameter % model.size.width - model.size.width / 2;
        const int y = parameter % model.size.taps() / model.size.width - model.size.height / 2;
        return parameter == model.taps() ? -1 : x * x + y * y;
    });

    Subspace space{.origin = Eigen::VectorXd::Zero(model.parameters()),
                   .directions = {model.parameters(), model.parameters()}};
    space.directions.reserve(Eigen::VectorXi::Ones(model.parameters()));
    for (int direction = 0; direction < model.parameters(); ++direction)
        space.directions.insert(order[direction], direction) = 1;
    return space;
}

} // namespace evofilter
