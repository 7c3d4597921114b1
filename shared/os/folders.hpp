#pragma once

#include <filesystem>

namespace stockade {

/// Where the running program is.
[[nodiscard]] std::filesystem::path programFolder();

/// Maps, rules, art and sound: ../share/stockade from the program, or on Windows `assets` beside it.
[[nodiscard]] std::filesystem::path assetFolder();

/// $XDG_DATA_HOME/stockade, or ~/.local/share/stockade. On Windows, Stockade in %LOCALAPPDATA%.
[[nodiscard]] std::filesystem::path userDataFolder();

/// $XDG_CONFIG_HOME/stockade, or ~/.config/stockade. On Windows, Stockade in %APPDATA%.
[[nodiscard]] std::filesystem::path userConfigFolder();

/// Makes a folder and any that are missing above it, each for its owner alone (mode 0700). One that exists is left as
/// it is. Throws std::system_error, naming the folder.
void makePrivateFolder(const std::filesystem::path& folder);

/// A path that a person typed, with the home folder in place of a leading `~` that no shell has expanded.
[[nodiscard]] std::filesystem::path expandHome(const std::filesystem::path& typed);

} // namespace stockade
