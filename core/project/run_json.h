// The runs and the settings of a project file, as JSON values.
#pragma once

#include "core/filter/json_field.h"
#include "core/project/project.h"

namespace evofilter {

nlohmann::ordered_json runToJson(const ProjectRun& run);
ProjectRun runFromJson(const JsonField& field);

/// Those that are left out have their defaults.
Settings settingsFromJson(const JsonField& field);

} // namespace evofilter
