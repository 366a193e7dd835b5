// A filter file as a JSON value, for the files that hold filters.
#pragma once

#include "core/filter/filter_file.h"
#include "core/filter/json_field.h"

namespace evofilter {

nlohmann::ordered_json filterToJson(const FilterFile& file);

/// Checks every field.
FilterFile filterFromJson(const JsonField& root);

/// With real weights, whatever filter it belongs to.
nlohmann::ordered_json realMaskToJson(const Mask& mask);
Mask realMaskFromJson(const JsonField& field);

} // namespace evofilter
