#pragma once

#include "server/sim/rules/mod.hpp"

#include <filesystem>

namespace stockade {

/// Reads a mod's folder, and checks its mod.toml and the names, sizes and headers of its files. Its rules and scripts
/// are checked when they are laid over others. Throws BadInput, naming the file.
[[nodiscard]] Mod loadMod(const std::filesystem::path& folder);

} // namespace stockade
