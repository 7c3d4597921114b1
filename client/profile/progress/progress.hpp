#pragma once

#include "client/profile/progress/map_overview.hpp"
#include "shared/world/standing.hpp"

#include <map>
#include <set>

namespace stockade {

/// A match to start on this computer. What is left empty is the server's to choose.
struct MatchOptions {
    std::string map; ///< A name or a file.
    std::optional<Mode> mode;
    Difficulty difficulty = Difficulty::Normal;
    int allies = 0;
    int startNight = 1;
    std::vector<std::string> mutators;
    std::string challenge; ///< The name of the stage or the seed of the day that it is, if it is one.

    friend bool operator==(const MatchOptions&, const MatchOptions&) = default;
};

/// The solo match to continue, as version 1 of the profile stored it. SavedMatches converts it.
struct UnfinishedMatch {
    MatchOptions choice;
    int night = 1;
    int slot = 0; ///< Which of two data folders holds it.

    friend bool operator==(const UnfinishedMatch&, const UnfinishedMatch&) = default;
};

struct MapPlayed {
    std::string name;
    int nightsCleared = 0;
    MapOverview overview; ///< As the player last left it.

    friend bool operator==(const MapPlayed&, const MapPlayed&) = default;
};

/// A stage of the campaign that has been won.
struct StageRecord {
    Difficulty hardest = Difficulty::Easy;
    int score = 0; ///< The best, on any difficulty.

    friend bool operator==(const StageRecord&, const StageRecord&) = default;
};

/// The best match on one day's seed.
struct DayRecord {
    int score = 0;
    int nightsCleared = 0;

    friend bool operator==(const DayRecord&, const DayRecord&) = default;
};

/// What a player has done, over all their matches. Quests and creatures go by name, since rules differ.
struct PlayerProgress {
    static constexpr std::size_t maxMaps = 1000; ///< Later ones go unrecorded; none is dropped to make room.
    static constexpr std::size_t maxServers = 8;
    static constexpr std::size_t maxFavourites = 32;
    /// The limit on quests, and on creatures, since servers can invent any number.
    static constexpr std::size_t maxNames = 1024;

    int nightsCleared = 0;
    std::map<std::string, int> quests; ///< The best count reached in one match.
    std::set<std::string> creaturesMet;
    std::set<std::string> lessons;    ///< Hints that have been followed, and are not shown again.
    std::vector<MapPlayed> maps;      ///< The latest first.
    std::vector<std::string> servers; ///< Addresses and invites, the latest first.
    std::vector<std::string> favourites;
    std::optional<UnfinishedMatch> unfinished;
    MatchOptions lastMatch; ///< The last choices on the new-match page, less the starting night.
    std::map<std::string, StageRecord> stages;
    std::map<int, DayRecord> days; ///< By the day's seed, which is its date, such as 20270131.

    friend bool operator==(const PlayerProgress&, const PlayerProgress&) = default;
    void rememberServer(const std::string& address);
    /// False if there is no room for another.
    bool addFavourite(const std::string& address);
    void rememberMap(MapPlayed map);
};

} // namespace stockade
