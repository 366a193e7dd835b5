// Changes that a person makes to a filter's masks. Each gives a filter that can be saved, or throws
// an Error.
#pragma once

#include "core/import/mask_text.h"

namespace evofilter {

/// One mask as people read it: the whole numbers of an integer mask, and any other as it is.
Mask writtenMask(const Filter& filter, std::size_t mask);

/// With one mask replaced by numbers in that form. Beside other masks, the smaller gain zeros.
Filter withWrittenMask(Filter filter, std::size_t mask, const Mask& written);

/// With one mask replaced by the text's, or all of them if it has as many. Without a divisor in the
/// text, whole numbers for an integer mask stand over the filter's divisor.
Filter withMaskText(Filter filter, std::size_t mask, const MaskText& text);

} // namespace evofilter
