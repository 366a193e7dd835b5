// Masks in a NumPy array.
#pragma once

#include "core/import/mask_text.h"

namespace evofilter {

/// Takes the bytes of an .npy file: a row, rows x columns, masks x rows x columns, or
/// outputs x inputs x rows x columns as in PyTorch. The masks have no names.
MaskText parseMaskArray(std::string_view bytes);

} // namespace evofilter
