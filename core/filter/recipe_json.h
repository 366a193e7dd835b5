// A recipe for channels as a part of the filter file.
#pragma once

#include "core/channels/recipe.h"
#include "core/filter/json_field.h"

namespace evofilter {

nlohmann::ordered_json recipeToJson(const Recipe& recipe);

/// Checks every field.
Recipe recipeFromJson(const JsonField& field);

} // namespace evofilter
