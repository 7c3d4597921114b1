#pragma once

#include "server/host/settings.hpp"

namespace stockade {

/// Lays a TOML file's keys over the settings. Paths in it are relative to the file. Throws BadInput, naming the
/// file, line and key.
void applySettingsFile(Settings& settings, const std::filesystem::path& file);

} // namespace stockade
