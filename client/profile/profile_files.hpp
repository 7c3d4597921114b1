#pragma once

#include "client/profile/preferences.hpp"
#include "client/profile/progress.hpp"

// A profile's two TOML files. What a file leaves out keeps its default, and unknown keys are passed over.
namespace stockade {

/// These throw BadInput, which begins with `fileName` and the line.
[[nodiscard]] Preferences parsePreferences(std::string_view text, const std::string& fileName);
[[nodiscard]] Progress parseProgress(std::string_view text, const std::string& fileName);

[[nodiscard]] std::string toToml(const Preferences& preferences);
[[nodiscard]] std::string toToml(const Progress& progress);

} // namespace stockade
