// The exceptions that the product throws. Their messages are whole sentences for the user.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <stop_token>
#include <utility>

namespace evofilter {

/// A failure that the user can act on. The message names the file or value, and the cause.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// A setting or argument that is wrong in itself, whatever the files hold.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Work that was abandoned because its stop token was triggered.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("Stopped.") {}
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace evofilter
