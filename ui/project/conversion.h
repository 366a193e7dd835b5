// Between the window's pairs and runs and those of a project.
#pragma once

#include "core/project/project.h"
#include "ui/model/pair_recipe.h"
#include "ui/model/run.h"

namespace evofilter::ui {

ProjectPair toProject(const PairRecipe& recipe);
/// Its pasted images must have been read.
PairRecipe toRecipe(const ProjectPair& pair);

ProjectRun toProject(const Run& run, bool onPairs);
/// `pairs` are those of the project.
Run toRun(const ProjectRun& saved, const std::vector<ImagePair>& pairs);

} // namespace evofilter::ui
