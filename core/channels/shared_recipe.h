// A recipe as filters hold it: cheap to copy, and compared by its contents.
#pragma once

#include <memory>

namespace evofilter {

struct Recipe;

/// Null for a filter that reads the image itself.
struct SharedRecipe : std::shared_ptr<const Recipe> {
    SharedRecipe() = default;
    explicit SharedRecipe(Recipe recipe);

    bool operator==(const SharedRecipe& other) const;
};

} // namespace evofilter
