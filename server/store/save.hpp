#pragma once

#include "server/match/saved_match.hpp"
#include "shared/world/level.hpp"

#include <memory>

namespace stockade {

/// Raise it when an older server would misread a save. A new field with a default needs no new version.
inline constexpr int saveVersion = 2;

/// Whose character a saved player is.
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

/// The settings that choose a server's matches. By them a restart tells a changed setting from an admin's `map`.
struct MatchSettings {
    std::vector<std::string> maps; ///< Of --rotation and --map, spelt as Save::map is.
    std::optional<Mode> mode;
    std::string rulesFile;

    friend bool operator==(const MatchSettings&, const MatchSettings&) = default;
};

/// All that is needed to resume a match, even after its map and rules files have changed or gone.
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
    std::optional<MatchSettings> settings; ///< That the server had when it saved. Version 1 has none.
};

/// Lines of JSON in one checksummed zstd frame: a heading, then a line for each of the map's objects, then one for
/// each thing.
[[nodiscard]] std::string encodeSave(const Save& save);

/// Throws BadInput for a save that is damaged, or of a later version.
[[nodiscard]] Save decodeSave(std::string_view bytes);

} // namespace stockade
