#pragma once

#include <system_error>

namespace stockade {

/// Why the last system call on this thread failed. Take it before any other call.
[[nodiscard]] std::error_code lastSystemError();

/// The error in the result of a libuv call. A result of zero or more is no error.
[[nodiscard]] std::error_code libuvError(int result);

} // namespace stockade
