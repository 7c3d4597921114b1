// What the Windows sources of shared/os have in common.
#pragma once

#include "shared/os/descriptor.hpp"

#include <windows.h>

#include <string>
#include <string_view>

namespace stockade {

[[nodiscard]] std::wstring toUtf16(std::string_view utf8);
[[nodiscard]] std::string toUtf8(std::wstring_view utf16);

/// Takes over a file or a pipe. Empty for INVALID_HANDLE_VALUE, and then lastSystemError() is left as it was.
[[nodiscard]] Descriptor adoptHandle(HANDLE handle);
[[nodiscard]] HANDLE handleOf(const Descriptor& file);

/// For an object that only this user, the administrators and the system may open. What a folder comes to hold
/// inherits that. Throws std::system_error.
[[nodiscard]] SECURITY_ATTRIBUTES ownerOnly();

} // namespace stockade
