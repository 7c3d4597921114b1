#pragma once

#include "client/profile/progress/progress.hpp"
#include "client/profile/saves/saved_match_info.hpp"
#include "client/profile/settings/key_labels.hpp"
#include "client/profile/settings/preferences.hpp"

// A profile's TOML files. What a file leaves out keeps its default, and keys ignore letter case.
namespace stockade {

template <class Content>
struct Parsed {
    Content content;                 ///< Has the default in place of each bad value.
    std::vector<std::string> faults; ///< Bad values and unknown settings, each with the file's name and the line.
};

/// These throw BadInput, which begins with `fileName` and the line, if nothing of the text can be used.
/// `layout` gives the positions of the keys that a first version of the settings names by their characters.
[[nodiscard]] Parsed<Preferences> parsePreferences(std::string_view text, const std::string& fileName,
                                                   const KeyboardLayout& layout = {});
[[nodiscard]] Parsed<PlayerProgress> parseProgress(std::string_view text, const std::string& fileName);
[[nodiscard]] Parsed<SavedMatchInfo> parseSavedMatchInfo(std::string_view text, const std::string& fileName);

[[nodiscard]] std::string toToml(const Preferences& preferences);
[[nodiscard]] std::string toToml(const PlayerProgress& progress);
[[nodiscard]] std::string toToml(const SavedMatchInfo& match);

} // namespace stockade
