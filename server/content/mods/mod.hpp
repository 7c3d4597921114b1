// Reading a mod's folder. docs/mods.md describes it.
#pragma once

#include "server/sim/rules/mod.hpp"

#include <filesystem>

namespace stockade {

/// The newest `api` of mod.toml that this release reads.
inline constexpr int modApi = 1;

inline constexpr std::size_t maxMods = 16;
inline constexpr std::size_t maxModFiles = 1024;
inline constexpr std::size_t maxModBytes = std::size_t{32} << 20U;
inline constexpr std::size_t maxScriptBytes = std::size_t{256} << 10U;

/// Each begins with the file, and with the line if there is one.
struct ModFindings {
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
};

/// The folder itself, or that of a mod in the user's `mods` folder or among those that come with the game. Throws
/// BadInput if there is none.
[[nodiscard]] std::filesystem::path findMod(const std::string& folderOrName);

/// Reads a mod's folder, and checks its mod.toml and the names, sizes and headers of its files. Its rules and scripts
/// are checked when they are laid over others. Throws BadInput, naming the file.
[[nodiscard]] Mod loadMod(const std::filesystem::path& folder);
/// The same, but it goes on past each fault.
[[nodiscard]] Mod loadMod(const std::filesystem::path& folder, ModFindings& findings);
/// The names, sizes and times of a mod's scripts, sprites and sounds, to tell when one is saved.
[[nodiscard]] std::string stampOfMod(const std::filesystem::path& folder);

} // namespace stockade
