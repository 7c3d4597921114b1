#pragma once

#include <cerrno>
#include <system_error>

namespace stockade {

/// Why the last system call on this thread failed. Take it before anything else can change errno.
[[nodiscard]] inline std::error_code lastSystemError() { return {errno, std::generic_category()}; }

/// The error in the result of a libuv call, which is a negated errno. A result of zero or more is no error.
[[nodiscard]] inline std::error_code libuvError(int result) {
    return result < 0 ? std::error_code(-result, std::generic_category()) : std::error_code();
}

} // namespace stockade
