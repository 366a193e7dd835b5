// A recipe as filters hold it.
#include "core/channels/shared_recipe.h"

#include "core/channels/recipe.h"

namespace evofilter {

SharedRecipe::SharedRecipe(Recipe recipe)
    : shared_ptr(std::make_shared<const Recipe>(std::move(recipe))) {}

bool SharedRecipe::operator==(const SharedRecipe& other) const {
    return get() == other.get() || (*this && other && **this == *other);
}

} // namespace evofilter
