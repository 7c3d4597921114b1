#pragma once

#include "shared/world/ids.hpp"

#include <variant>

// The numbers of each behaviour; assets/rules/default.toml gives their values. Distances are pixels between
// centres unless called a gap, times are seconds and angles degrees.
namespace stockade {

struct Melee {
    float damage = 0;
    float cooldown = 0;
};

struct Gun {
    KindId projectile{};
    float damage = 0;
    float range = 0;
};

struct StalkerRules {
    Melee blow;
    float reach = 0;
    float sight = 0;
    float cone = 0;
    float roamRadius = 0;
    float roamSeconds = 0; ///< Before it tries another goal.
    float searchTurnRate = 0;
    float searchSeconds = 0;
    float fleeBelow = 0;
    float fleeSpeed = 0;
    float coverRadius = 0; ///< From the player that it hides from.
    float regeneration = 0;
    float safeDistance = 0; ///< Past which it heals even in plain view.
    float lookAhead = 0;
    float turnRate = 0;
};

struct SpitterRules {
    Gun gun;
    float wakeGap = 0;
    float sleepGap = 0;
    float chaseSeconds = 0;
    float standSeconds = 0;
};

struct WispRules {
    Melee blow;
};

/// Shooting along the four lanes, as the scout and the ranger do.
struct LaneRules {
    Gun gun;
    float halfWidth = 0;
    float aimSeconds = 0; ///< From facing a player to the first bolt.
    float cooldown = 0;
};

struct ScoutRules {
    LaneRules lanes;
    float turnSeconds = 0; ///< On average.
    float feeler = 0;      ///< How far the box reaches past its body.
};

struct RangerRules {
    LaneRules lanes;
    float dangerLength = 0;
    float dodgeSpeed = 0;
    float dodgeDistance = 0;
    float dodgeCooldown = 0;
};

struct BruteRules {
    Melee blow;
    float aggroGap = 0;
    float wanderSpeed = 0;
    float drift = 0; ///< The chance that a leg of its wandering leads toward the village.
};

struct SwarmlingRules {
    Melee blow;
    float lure = 0; ///< A person this near draws it off the flow field.
};

/// A blow that is marked on the ground before it lands.
struct Smash {
    KindId mark{}; ///< A projectile, whose radius is the blow's.
    float damage = 0;
    float warning = 0; ///< From the mark to the blow.
};

struct WarlordRules {
    Smash slam;
    float slamGap = 0;
    float slamCooldown = 0;
    float wrecking = 0;     ///< Multiplies the damage to buildings.
    float featCooldown = 0; ///< Between attacks other than the slam.
    float fury = 1;         ///< Multiplies its pace and its rate of attack in its last phase.
    Smash trample;
    float chargeSpeed = 0;
    float chargeDistance = 0;
    float stunSeconds = 0;
    KindId minion{};
    int minions = 0;
    float summonSeconds = 0;
    int secondComing = 0; ///< The first night on which it has boulders and quakes.
    Smash boulder;
    int boulders = 0;
    float boulderRange = 0;
    Smash quake;
    int quakeRings = 0;
};

struct LumberjackRules {
    float chopSeconds = 0; ///< For each piece of wood.
    int load = 0;
    float panicGap = 0;
    float panicDistance = 0;
    float panicSpread = 0; ///< Degrees to either side of directly away from the monster.
    float panicSeconds = 0;
    float panicSpeed = 0;
    float checkSeconds = 0;
    float memorySeconds = 0; ///< For which it keeps clear of where it saw a monster.
    float wariness = 0;      ///< How far clear.
};

struct DummyRules {
    WeaponId weapon{};
};

struct TowerRules {
    Gun gun;
    float cooldown = 0;
    int targets = 1; ///< That one shot pierces.
};

struct HouseRules {
    KindId villager{};
    int beds = 0;
};

/// How a kind behaves. Players, projectiles and plain structures have no behaviour.
using Tuning = std::variant<std::monostate, StalkerRules, SpitterRules, WispRules, ScoutRules, RangerRules, BruteRules,
                            SwarmlingRules, WarlordRules, LumberjackRules, DummyRules, TowerRules, HouseRules>;

} // namespace stockade
