// Turns Ctrl-C into a request to stop, so that a command can save its work first.
#pragma once

#include <stop_token>

namespace evofilter::cli {

/// From the first call on, SIGINT, SIGTERM and SIGHUP trigger the token that is returned. Another
/// Ctrl-C, a second or more later, ends the program at once.
std::stop_token catchInterrupts();

} // namespace evofilter::cli
