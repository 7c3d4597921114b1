#pragma once

#include <filesystem>

namespace stockade {

/// Where the running program is.
[[nodiscard]] std::filesystem::path programFolder();

/// Maps, rules, art and sound: ../share/stockade from the program.
[[nodiscard]] std::filesystem::path assetFolder();

/// $XDG_DATA_HOME/stockade, or ~/.local/share/stockade.
[[nodiscard]] std::filesystem::path userDataFolder();

/// $XDG_CONFIG_HOME/stockade, or ~/.config/stockade.
[[nodiscard]] std::filesystem::path userConfigFolder();

} // namespace stockade
