#pragma once

#include "shared/os/descriptor.hpp"

#include <filesystem>

// The folder of a server's key, database and admin socket.
namespace stockade {

/// Makes it if need be, for its owner alone. Throws BadInput if it, or its database, cannot be written to.
void prepareDataFolder(const std::filesystem::path& folder);

/// The claim lasts as long as the descriptor, however the process ends. Throws std::runtime_error if another server
/// has the folder.
[[nodiscard]] Descriptor claimDataFolder(const std::filesystem::path& folder);

} // namespace stockade
