#pragma once

#include "server/match/saved_match.hpp"
#include "server/sim/rules/mod.hpp"
#include "shared/world/map/level.hpp"

#include <memory>

namespace stockade {

/// Raise it when an older server would misread a save. A new field with a default needs no new version.
inline constexpr int saveVersion = 2;

/// Links a saved player to the identity that may claim them.
struct SavedSeat {
    PlayerId player = PlayerId::None;
    std::string identity;

    friend bool operator==(const SavedSeat&, const SavedSeat&) = default;
};

/// The character of a player who has been away too long to keep a seat.
struct AbsentPlayer {
    std::string identity;
    SavedPlayer character;

    friend bool operator==(const AbsentPlayer&, const AbsentPlayer&) = default;
};

/// The settings that choose a server's matches. A restart compares them with its own, to tell a changed setting
/// from an admin's `map` command.
struct MatchSettings {
    std::vector<std::string> maps; ///< From --rotation and --map, spelt as Save::map is.
    std::optional<Mode> mode;
    std::string rulesFile; ///< A line for each --rules, --mod and --mutator.

    friend bool operator==(const MatchSettings&, const MatchSettings&) = default;
};

/// All that is needed to resume a match, even after its map, rules files and mods have changed or gone.
struct Save {
    std::string map; ///< A shipped map's name, or a file's full path.
    std::shared_ptr<const Level> level;
    std::string rules;
    Mode mode = Mode::Hunt;
    Difficulty difficulty = Difficulty::Normal;
    std::uint64_t seed = 0;
    SavedMatch match;
    std::vector<SavedSeat> seats;
    std::vector<AbsentPlayer> absent;
    std::optional<MatchSettings> settings; ///< The server's settings when it saved. Version 1 has none.
    ModList mods;
};

/// Lines of JSON in one checksummed zstd frame: a heading, then a line for each of the map's objects, then one for
/// each mod, then one for each thing.
[[nodiscard]] std::string encodeSave(const Save& save);

/// Throws BadInput for a save that is damaged, or of a later version.
[[nodiscard]] Save decodeSave(std::string_view bytes);

} // namespace stockade
