// How the programs want their memory managed.
#pragma once

namespace evofilter {

/// Keeps some freed memory for reuse. Work on blocks frees and takes hundreds of megabytes over and
/// over, and fresh pages from the system cost more than the work. Call it before any thread starts.
void keepFreedMemory();

} // namespace evofilter
