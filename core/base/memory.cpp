// How the programs want their memory managed.
#include "core/base/memory.h"

#include <malloc.h>

namespace evofilter {

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
}

} // namespace evofilter
