// libFuzzer's entry point for filter files, masks, formulas and projects.
#include "tests/support/parser_rules.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    evofilter::test::opensAsFilter(bytes);
    evofilter::test::opensAsProject(bytes);
    return 0;
}
