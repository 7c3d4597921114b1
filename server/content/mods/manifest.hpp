#pragma once

#include "server/content/mods/mod.hpp"

namespace stockade {

/// Fills in a mod from its file mod.toml, which it must have.
void readManifest(Mod& mod, ModFindings& findings);

/// "FOLDER/mod.toml:LINE", for a key of a manifest that has been read.
[[nodiscard]] std::string placeInManifest(const Mod& mod, std::string_view key);

} // namespace stockade
