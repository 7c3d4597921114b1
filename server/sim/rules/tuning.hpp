#pragma once

#include "shared/world/ids.hpp"

#include <memory>
#include <optional>
#include <string>
#include <variant>

// The numbers of each behaviour; assets/rules/default.toml gives their values. Distances are pixels between
// centres unless called a gap, times are seconds and angles degrees.
namespace stockade {

/// What a hit does to its victim.
struct Harm {
    float damage = 0;
    float knockBack = 0;
    float splash = 0;
    float slow = 0;
    float slowSeconds = 0;
    float burn = 0;
    float burnSeconds = 0;
};

struct Melee {
    float damage = 0;
    float cooldown = 0;
    float wallDamage = 1; ///< In a wave, multiplies its damage to walls and gates.
};

struct Gun {
    KindId projectile{};
    float damage = 0;
    float range = 0;
};

/// A blow that is marked on the ground before it lands.
struct Smash {
    KindId mark{}; ///< A projectile, whose radius is the blow's.
    float damage = 0;
    float warning = 0; ///< From the mark to the blow.
};

// What a monster does in a wave is switched off by a range of 0, which is what the rules of an old save have.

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
    float rushSpeed = 0; ///< In a wave, or on guard.
    float boltSpeed = 0; ///< At which it flees then.
    float hearing = 0;
    float circleDistance = 0;
    float aloneDistance = 0; ///< It pins a player who has no other this near.
    float pinCooldown = 0;
    int pack = 0;    ///< The others that it comes back with.
    float sweep = 0; ///< To either side, that a guard turns its head.
    float alarmSeconds = 0;
};

struct SpitterRules {
    Gun gun;
    float wakeGap = 0;
    float sleepGap = 0;
    float chaseSeconds = 0;
    float standSeconds = 0;
    float siegeRange = 0;
    Smash acid;
    float siegeCooldown = 0;
    float corrodeSeconds = 0;
};

struct WispRules {
    Melee blow;
    float sight = 0; ///< Within which it goes for a torch or a villager.
    float douseSeconds = 0;
    float carrySpeed = 0;
    float carryDistance = 0;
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
    float sight = 0;       ///< Within which it sees a tower, over anything but rock.
    float probeSeconds = 0;
    float runSpeed = 0;
    float wariness = 0; ///< A player this near sends it running.
};

struct RangerRules {
    LaneRules lanes;
    float dangerLength = 0;
    float dodgeSpeed = 0;
    float dodgeDistance = 0;
    float dodgeCooldown = 0;
    float skirmishCooldown = 0; ///< Between its dodges in a wave.
    float snipeRange = 0;
    float escortRange = 0;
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

/// What every boss has.
struct BossRules {
    Smash slam;
    float slamGap = 0;
    float slamCooldown = 0;
    float wrecking = 0;     ///< Multiplies the damage to buildings.
    float featCooldown = 0; ///< Between attacks other than the slam.
    float fury = 1;         ///< Multiplies its pace and its rate of attack in its last phase.
    KindId minion{};
    int minions = 0;
    float summonSeconds = 0;
    int secondComing = 0;  ///< The first night on which it has more feats.
    float dazeSeconds = 0; ///< Once outwitted. At 0 it cannot be, as in the rules of an old save.
    float dazeDamage = 1;  ///< Multiplies the damage that it takes meanwhile.
    float warySeconds = 0; ///< From the end of a daze until it can be outwitted again.
};

/// Marked blows that are thrown at buildings and players.
struct Volley {
    Smash smash;
    int throws = 0;
    float range = 0;
};

struct WarlordRules {
    BossRules boss;
    Smash trample;
    float chargeSpeed = 0;
    float chargeDistance = 0;
    float stunSeconds = 0;
    Volley boulders;
    Smash quake;
    int quakeRings = 0;
};

struct ElderRules {
    BossRules boss; ///< Its minions, and the seconds that they take, are for each tree.
    Smash roots;
    float rootsRange = 0;
    Volley deadfall;
    float groveRange = 0;
    int trees = 0;         ///< The most that it drains at one rooting.
    float treeHealing = 0; ///< A share of its health.
};

struct SerpentRules {
    BossRules boss;
    Smash spout;
    float spoutRange = 0;
    Volley rain;
    float waterRange = 0; ///< Within which it can dive, and is not stranded.
    float swimRange = 0;  ///< Across and down, from where it dives.
    float swimSpeed = 0;
    float diveCooldown = 0;
    float chaseRange = 0;
    float chaseSpeed = 0;
    float chaseSeconds = 0;
};

struct HagRules {
    BossRules boss;
    Volley bogfire;
    float sight = 0; ///< Within which a torch tempts her.
    float lureSpeed = 0;
    float feedSeconds = 0;
    float torchHealing = 0; ///< A share of her health.
    int appetite = 0;       ///< Meals in each phase.
    int blaze = 0;          ///< The torches, in a square of three tiles, that are too many for her.
};

struct PanicRules {
    float gap = 0; ///< To a monster that makes it run. At 0 it never does.
    float distance = 0;
    float spread = 0; ///< Degrees to either side of directly away from the monster.
    float seconds = 0;
    float speed = 0;
    float memorySeconds = 0; ///< For which it keeps clear of where it saw a monster.
    float wariness = 0;      ///< How far clear.
};

struct LumberjackRules {
    PanicRules panic;
    float chopSeconds = 0; ///< For each piece of wood.
    int load = 0;
    float checkSeconds = 0;
};

struct QuarrierRules {
    PanicRules panic;
    float hewSeconds = 0; ///< For each stone.
    int load = 0;
};

struct MasonRules {
    PanicRules panic;
    float strokeSeconds = 0;
};

struct GuardRules {
    Gun gun;
    float cooldown = 0;
};

struct WayfarerRules {};

struct DummyRules {
    WeaponId weapon{};
};

struct TowerRules {
    enum class Aim : std::uint8_t { Nearest, Strongest, Farthest };

    KindId projectile{};
    Harm harm;
    float range = 0;
    float minRange = 0;
    float cooldown = 0;
    int targets = 1; ///< That one shot pierces.
    Aim aim = Aim::Nearest;
    bool groundOnly = false;
};

struct TrapRules {
    Harm harm;
    float reach = 0; ///< Beyond its own tile.
    float cooldown = 0;
    int targets = 1;
    float wear = 0; ///< The health that each victim costs it.
};

struct DecoyRules {
    KindId looksLike{};
};

struct ScriptValue;

/// A behaviour that a mod's script supplies.
struct ScriptRules {
    std::string script; ///< "moth" is scripts/moth.lua, in the last mod that has one.
    Melee blow;
    std::optional<Gun> gun;
    float sight = 0; ///< With the cone, what players are shown of its sight.
    float cone = 0;
    std::shared_ptr<const ScriptValue> keys; ///< All of its kind's.
};

struct HouseRules {
    KindId villager{};
    int beds = 0;
};

/// How a kind behaves. Players, projectiles and plain structures have no behaviour.
using Tuning = std::variant<std::monostate, StalkerRules, SpitterRules, WispRules, ScoutRules, RangerRules, BruteRules,
                            SwarmlingRules, WarlordRules, ElderRules, SerpentRules, HagRules, LumberjackRules,
                            QuarrierRules, MasonRules, GuardRules, WayfarerRules, DummyRules, TowerRules, TrapRules,
                            DecoyRules, HouseRules, ScriptRules>;

} // namespace stockade
