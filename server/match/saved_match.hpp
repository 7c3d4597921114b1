#pragma once

#include "shared/world/chronicle.hpp"
#include "shared/world/standing.hpp"

#include <map>
#include <string>
#include <vector>

// The durable facts of a match. They hold no AI state and name kinds by name, so a save outlives changes to both.
namespace stockade {

/// A creature, building or tree.
struct SavedThing {
    std::string kind;
    Vec2 position; ///< Its centre.
    Vec2 home;
    float facing = 0;
    float health = 0; ///< 0 for what is to come back: a felled tree, or in a hunt a killed monster.
    float maxHealth = 0;
    bool inWave = false;
    int wood = 0;         ///< That a lumberjack carries, or the stone that a quarry worker does.
    bool indoors = false; ///< A villager in the town centre, or one whom a wisp was carrying off.
    float shootEvery = 0; ///< A dummy's, or 0.
    std::string name;     ///< A villager's.
    float strength = 1;
    bool summoned = false;
    int duty = 0; ///< A Duty.

    friend bool operator==(const SavedThing&, const SavedThing&) = default;
};

struct SavedPlayer {
    PlayerId id = PlayerId::None;
    std::string name;
    bool computer = false;
    Vec2 position;
    float health = 0; ///< 0 when down.
    std::vector<std::string> upgrades;
    int picksDue = 0;
    Tally tally;
    std::string role; ///< Empty if none.
    Tick abilityReadyAt{};
    int lifeSpentOnNight = 0;

    friend bool operator==(const SavedPlayer&, const SavedPlayer&) = default;
};

struct SavedTrade {
    std::string kind;
    int wanted = 0;

    friend bool operator==(const SavedTrade&, const SavedTrade&) = default;
};

struct SavedTower {
    std::string kind;
    Vec2 position;
    float certainty = 1;

    friend bool operator==(const SavedTower&, const SavedTower&) = default;
};

/// As HordeMemory. What scouts have not yet reported is left out.
struct SavedMemory {
    std::vector<SavedTower> towers;
    std::vector<float> deaths;
    std::vector<float> witnessedDeaths;
    std::vector<SavedTower> witnessedTowers;
    int waveSize = 0;

    friend bool operator==(const SavedMemory&, const SavedMemory&) = default;
};

/// All that the director of a night knows.
struct SavedDirector {
    int lag = 0;  ///< The ticks by which the wave's clock is behind the night's.
    int held = 0; ///< The ticks for which it has been stopped.
    float stress = 0;
    Pace pace = Pace::BuildUp;
    Tick paceBegan{};
    std::vector<std::uint32_t> sources; ///< A LairSet for each surge that has begun.

    friend bool operator==(const SavedDirector&, const SavedDirector&) = default;
};

struct SavedMatch {
    Tick tick{};
    Phase phase = Phase::Day;
    Outcome outcome = Outcome::Running;
    Tick phaseBegan{};
    int night = 0;
    int wood = 0;
    std::vector<SavedThing> things;
    std::vector<SavedPlayer> players;
    int stone = 0;
    bool bell = false;
    std::vector<SavedTrade> trades;
    std::optional<Errand> errand;
    SavedMemory memory;
    SavedDirector director;
    std::map<std::string, std::string> modMemories; ///< Each mod's `match.memory`, as a Lua table's source.
    Chronicle chronicle;

    friend bool operator==(const SavedMatch&, const SavedMatch&) = default;
};

} // namespace stockade
