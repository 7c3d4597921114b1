#pragma once

#include "client/profile/saves/saved_match_info.hpp"

#include <filesystem>

namespace stockade {

/// One spelling for a folder, however it was typed. A server starts a new match if its --mod is spelt another way.
[[nodiscard]] std::filesystem::path fullModFolder(const std::filesystem::path& folder);

/// The entry of a match that has yet to start, with the folders of its mods and when they were last changed.
[[nodiscard]] SavedMatchInfo withMods(SavedMatchInfo match, const std::vector<std::filesystem::path>& folders);

/// The folders of a match's mods if they are as they were when it started, and otherwise none.
[[nodiscard]] std::vector<std::filesystem::path> unchangedModsOf(const SavedMatchInfo& match);

} // namespace stockade
