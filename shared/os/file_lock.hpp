#pragma once

#include "shared/os/descriptor.hpp"

#include <filesystem>

namespace stockade {

// Exclusive locks between processes. A lock lasts until its descriptor is closed or its process ends, however it ends.
// Each function gives an empty descriptor if the lock is held already, and throws std::system_error for other failures.

/// Creates the file if it is missing.
[[nodiscard]] Descriptor tryLockFile(const std::filesystem::path& file);
[[nodiscard]] Descriptor tryLockFolder(const std::filesystem::path& folder);

} // namespace stockade
