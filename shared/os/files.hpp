#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace stockade {

/// The whole of a file. Throws BadInput, naming it, if it cannot be read or is over `maxBytes`.
[[nodiscard]] std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

/// Valid UTF-8, with no NUL.
[[nodiscard]] bool isUtf8Text(std::string_view bytes);

/// The whole of a file that people write: UTF-8, less any byte order mark. Any other encoding is refused, with the
/// line where it shows.
[[nodiscard]] std::string readTextFile(const std::filesystem::path& path, std::size_t maxBytes);

enum class Readers { Anyone, Owner };

/// Replaces a file atomically, so that a crash leaves the old contents or the new. Makes its folder if need be, and
/// writes through a symbolic link. Throws std::system_error, naming the file.
void writeFile(const std::filesystem::path& path, std::string_view bytes, Readers readers = Readers::Anyone);

enum class Permission { Write, ReadAndWrite, UseFolder };

/// Why this process lacks a permission on a file or folder. No error if it has it.
[[nodiscard]] std::error_code accessError(const std::filesystem::path& path, Permission needed);

} // namespace stockade
