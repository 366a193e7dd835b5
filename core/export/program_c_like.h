// The part of a program's C and GLSL that both languages share.
#pragma once

#include "core/export/listing.h"

namespace evofilter {

struct Dialect {
    Spelling spelling;
    /// What stands before a function or a table.
    std::string_view linkage;
    /// The type of a variable whose arithmetic must be done as written.
    std::string_view exactFloat;
    /// What encloses a table's numbers.
    std::string_view openTable;
    std::string_view closeTable;
    /// What the function `program` begins with if it reads no input.
    std::string_view withoutInputs;
};

/// Defines `float program(Place at)`, where white is 1, after those functions that it needs.
/// `primitives` must have sampleOf(at, channel, dx, dy) and luma(at, dx, dy), and the correctly
/// rounded quotient(a, b), addProduct(sum, a, b) and root(a). Terminals take the same FP32 steps as
/// in SwatchMaker, so that ties fall the same way.
std::string programFunction(const Filter& filter, const Dialect& dialect,
                            std::vector<Definition> primitives);

} // namespace evofilter
