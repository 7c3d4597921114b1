#pragma once

#include "client/profile/progress/progress.hpp"

#include <cstdint>

namespace stockade {

/// What the window knows of a match that one of its own servers has saved. It is stored as match.toml, in that server's
/// data folder.
struct SavedMatchInfo {
    static constexpr std::string_view hostedFolder = "hosted";

    std::string folder;       ///< "solo-N" or "hosted", in the profile. Not stored.
    std::uintmax_t bytes = 0; ///< The size of that folder. Not stored.

    // How it was started.
    MatchOptions choice; ///< A map's file has its full path.
    std::string rules;
    std::string seed;
    std::int64_t mapChanged = 0; ///< The map file's modification time then, to detect later edits.
    std::int64_t rulesChanged = 0;
    std::vector<std::string> mods; ///< Their folders' full paths.
    std::int64_t modsChanged = 0;

    // How it was left.
    std::string mapName;
    int night = 0;
    int seconds = 0;           ///< Time played.
    std::int64_t playedAt = 0; ///< Unix time, in milliseconds.
    bool over = false;         ///< Won or lost, so there is nothing to continue.
    std::string fault;         ///< Why the server would not open it. Such a match is set aside.

    friend bool operator==(const SavedMatchInfo&, const SavedMatchInfo&) = default;
    [[nodiscard]] bool hosted() const { return folder == hostedFolder; }
};

} // namespace stockade
