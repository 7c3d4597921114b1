#pragma once

#include "client/profile/preferences.hpp"
#include "client/profile/progress.hpp"

// A profile's two TOML files. What a file leaves out keeps its default, and keys ignore letter case.
namespace stockade {

struct SettingsRead {
    Preferences preferences;
    std::vector<std::string> warnings; ///< Of keys that mean nothing.
};

/// These throw BadInput, which begins with `fileName` and the line.
[[nodiscard]] SettingsRead parsePreferences(std::string_view text, const std::string& fileName,
                                            const Bindings& defaultKeys = {});
[[nodiscard]] PlayerProgress parseProgress(std::string_view text, const std::string& fileName);

[[nodiscard]] std::string toToml(const Preferences& preferences);
[[nodiscard]] std::string toToml(const PlayerProgress& progress);

} // namespace stockade
