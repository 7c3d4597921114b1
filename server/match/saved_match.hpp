#pragma once

#include "shared/world/standing.hpp"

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
    int wood = 0;         ///< That a lumberjack carries.
    bool indoors = false; ///< A lumberjack in the town centre.
    float shootEvery = 0; ///< A dummy's, or 0.
    std::string name;     ///< A villager's.
    float strength = 1;
    bool summoned = false;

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

    friend bool operator==(const SavedPlayer&, const SavedPlayer&) = default;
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

    friend bool operator==(const SavedMatch&, const SavedMatch&) = default;
};

} // namespace stockade
