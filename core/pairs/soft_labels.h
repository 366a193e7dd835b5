// Tells a label map whose values were smeared, by JPEG or by anti-aliasing, from one that is exact.
#pragma once

#include "core/image/image.h"
#include "core/image/label.h"

namespace evofilter {

/// Throws an Error that names the map and the cause if some of its values are no classes.
void requireExactLabels(const Image& map, const std::optional<Label>& unlabelled);

} // namespace evofilter
