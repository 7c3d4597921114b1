#include "server/content/rules/read_tuning.hpp"

#include "server/content/rules/read_bosses.hpp"
#include "server/sim/state/projectile.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

Melee readMelee(RuleTable& kind) {
    return {kind.amount("damage"), kind.seconds("cooldown"), kind.number("wall_damage", 0, 1000, 1)};
}

Gun readGun(RuleTable& kind, const Rules& rules) {
    return {readKindName(kind, "projectile", rules, Role::Projectile), kind.amount("damage"), kind.distance("range")};
}

LaneRules readLanes(RuleTable& kind, const Rules& rules) {
    return {readGun(kind, rules), kind.distance("lane_width") / 2, kind.seconds("aim_seconds"),
            kind.seconds("cooldown")};
}

Tuning readStalker(RuleTable& kind, const Rules& /*rules*/) {
    return StalkerRules{.blow = readMelee(kind),
                        .reach = kind.distance("reach"),
                        .sight = kind.distance("sight"),
                        .cone = kind.degrees("cone"),
                        .roamRadius = kind.distance("roam_radius"),
                        .roamSeconds = kind.seconds("roam_seconds"),
                        .searchTurnRate = kind.number("search_turn_rate", 1, 10'000),
                        .searchSeconds = kind.seconds("search_seconds"),
                        .fleeBelow = kind.amount("flee_below"),
                        .fleeSpeed = kind.speed("flee_speed"),
                        .coverRadius = kind.distance("cover_radius"),
                        .regeneration = kind.amount("regeneration"),
                        .safeDistance = kind.distance("safe_distance"),
                        .lookAhead = kind.number("look_ahead", 1, 200),
                        .turnRate = kind.number("turn_rate", 1, 10'000),
                        .rushSpeed = kind.speed("rush_speed", kind.speed("speed")),
                        .boltSpeed = kind.speed("bolt_speed", kind.speed("flee_speed")),
                        .hearing = kind.distance("hearing", 0),
                        .circleDistance = kind.distance("circle_distance", 0),
                        .aloneDistance = kind.distance("alone_distance", 0),
                        .pinCooldown = kind.seconds("pin_cooldown", 0),
                        .pack = kind.whole("pack", 0, 100, 0),
                        .sweep = kind.number("sweep", 0, 180, 0),
                        .alarmSeconds = kind.seconds("alarm_seconds", 0)};
}

Tuning readSpitter(RuleTable& kind, const Rules& rules) {
    return SpitterRules{.gun = readGun(kind, rules),
                        .wakeGap = kind.distance("wake_gap"),
                        .sleepGap = kind.distance("sleep_gap"),
                        .chaseSeconds = kind.seconds("chase_seconds"),
                        .standSeconds = kind.seconds("stand_seconds"),
                        .siegeRange = kind.distance("siege_range", 0),
                        .acid = kind.has("siege_range") ? readSmash(kind, rules, "siege") : Smash(),
                        .siegeCooldown = kind.number("siege_cooldown", 0.05F, 1000, 1),
                        .corrodeSeconds = kind.seconds("corrode_seconds", 0)};
}

Tuning readWisp(RuleTable& kind, const Rules& /*rules*/) {
    return WispRules{.blow = readMelee(kind),
                     .sight = kind.distance("sight", 0),
                     .douseSeconds = kind.seconds("douse_seconds", 0),
                     .carrySpeed = kind.speed("carry_speed", 1),
                     .carryDistance = kind.distance("carry_distance", 0)};
}

Tuning readScout(RuleTable& kind, const Rules& rules) {
    return ScoutRules{.lanes = readLanes(kind, rules),
                      .turnSeconds = kind.seconds("turn_seconds"),
                      .feeler = kind.number("feeler", 1, 200),
                      .sight = kind.distance("sight", 0),
                      .probeSeconds = kind.seconds("probe_seconds", 0),
                      .runSpeed = kind.speed("run_speed", 1),
                      .wariness = kind.distance("wariness", 0)};
}

Tuning readRanger(RuleTable& kind, const Rules& rules) {
    return RangerRules{.lanes = readLanes(kind, rules),
                       .dangerLength = kind.distance("danger_length"),
                       .dodgeSpeed = kind.speed("dodge_speed"),
                       .dodgeDistance = kind.distance("dodge_distance"),
                       .dodgeCooldown = kind.seconds("dodge_cooldown"),
                       .skirmishCooldown = kind.seconds("skirmish_cooldown", kind.seconds("dodge_cooldown")),
                       .snipeRange = kind.distance("snipe_range", 0),
                       .escortRange = kind.distance("escort_range", 0)};
}

Tuning readBrute(RuleTable& kind, const Rules& /*rules*/) {
    return BruteRules{.blow = readMelee(kind),
                      .aggroGap = kind.distance("aggro_gap"),
                      .wanderSpeed = kind.speed("wander_speed"),
                      .drift = kind.number("drift", 0, 1)};
}

Tuning readSwarmling(RuleTable& kind, const Rules& /*rules*/) {
    return SwarmlingRules{readMelee(kind), kind.distance("lure_gap")};
}

PanicRules readPanic(RuleTable& kind) {
    return {.gap = kind.distance("panic_gap"),
            .distance = kind.distance("panic_distance"),
            .spread = kind.degrees("panic_spread"),
            .seconds = kind.seconds("panic_seconds"),
            .speed = kind.speed("panic_speed"),
            .memorySeconds = kind.seconds("memory_seconds"),
            .wariness = kind.distance("wariness")};
}

Tuning readLumberjack(RuleTable& kind, const Rules& /*rules*/) {
    return LumberjackRules{readPanic(kind), kind.seconds("chop_seconds"), kind.whole("load", 1, 1000),
                           kind.seconds("check_seconds")};
}

Tuning readQuarrier(RuleTable& kind, const Rules& /*rules*/) {
    return QuarrierRules{readPanic(kind), kind.seconds("chop_seconds"), kind.whole("load", 1, 1000)};
}

Tuning readMason(RuleTable& kind, const Rules& /*rules*/) {
    return MasonRules{readPanic(kind), kind.seconds("chop_seconds")};
}

Tuning readGuard(RuleTable& kind, const Rules& rules) {
    return GuardRules{readGun(kind, rules), kind.number("cooldown", 0.05F, 1000)};
}

Tuning readWayfarer(RuleTable& /*kind*/, const Rules& /*rules*/) { return WayfarerRules{}; }

Tuning readDummy(RuleTable& kind, const Rules& rules) { return DummyRules{readWeaponName(kind, "weapon", rules)}; }

Tuning readTower(RuleTable& kind, const Rules& rules) {
    return TowerRules{.projectile = readKindName(kind, "projectile", rules, Role::Projectile),
                      .harm = readHarm(kind),
                      .range = kind.distance("range"),
                      .minRange = kind.distance("min_range", 0),
                      .cooldown = kind.number("cooldown", 0.05F, 1000),
                      .targets = kind.whole("targets", 1, Projectile::maxTargets),
                      .aim =
                          static_cast<TowerRules::Aim>(kind.choice("aims_at", {"nearest", "strongest", "farthest"}, 0)),
                      .groundOnly = kind.flag("ground_only")};
}

Tuning readTrap(RuleTable& kind, const Rules& /*rules*/) {
    return TrapRules{.harm = readHarm(kind),
                     .reach = kind.number("reach", 0, 500, 0),
                     .cooldown = kind.number("cooldown", 0.05F, 1000),
                     .targets = kind.whole("targets", 1, Projectile::maxTargets),
                     .wear = kind.amount("wear")};
}

Tuning readDecoy(RuleTable& kind, const Rules& rules) {
    return DecoyRules{readKindName(kind, "looks_like", rules, Role::Building)};
}

Tuning readHouse(RuleTable& kind, const Rules& rules) {
    return HouseRules{readKindName(kind, "villager", rules, Role::Villager), kind.whole("beds", 0, 100)};
}

Tuning readNothing(RuleTable& /*kind*/, const Rules& /*rules*/) { return {}; }

struct BehaviourRow {
    const char* name;
    Role role;
    Tuning (*read)(RuleTable&, const Rules&);
};

constexpr std::array behaviourRows{
    BehaviourRow{"player", Role::Player, readNothing},
    BehaviourRow{"building", Role::Building, readNothing},
    BehaviourRow{"tree", Role::Tree, readNothing},
    BehaviourRow{"projectile", Role::Projectile, readNothing},
    BehaviourRow{"dummy", Role::Dummy, readDummy},
    BehaviourRow{"lumberjack", Role::Villager, readLumberjack},
    BehaviourRow{"stalker", Role::Monster, readStalker},
    BehaviourRow{"spitter", Role::Monster, readSpitter},
    BehaviourRow{"wisp", Role::Monster, readWisp},
    BehaviourRow{"scout", Role::Monster, readScout},
    BehaviourRow{"ranger", Role::Monster, readRanger},
    BehaviourRow{"brute", Role::Monster, readBrute},
    BehaviourRow{"swarmling", Role::Monster, readSwarmling},
    BehaviourRow{"warlord", Role::Monster, readWarlord},
    BehaviourRow{"tower", Role::Building, readTower},
    BehaviourRow{"house", Role::Building, readHouse},
    BehaviourRow{"trap", Role::Building, readTrap},
    BehaviourRow{"decoy", Role::Building, readDecoy},
    BehaviourRow{"quarrier", Role::Villager, readQuarrier},
    BehaviourRow{"mason", Role::Villager, readMason},
    BehaviourRow{"guard", Role::Villager, readGuard},
    BehaviourRow{"wayfarer", Role::Villager, readWayfarer},
    BehaviourRow{"elder", Role::Monster, readElder},
    BehaviourRow{"serpent", Role::Monster, readSerpent},
    BehaviourRow{"hag", Role::Monster, readHag},
};

/// The place of the row that a key names, among those that `fit`.
template <class Rows, class Fits>
std::size_t readRow(RuleTable& table, std::string_view key, const Rows& rows, Fits fit) {
    std::vector<std::string> names;
    names.reserve(rows.size());
    for (const auto& row : rows) names.emplace_back(fit(row) ? std::string(row.name) : "");
    return table.choice(key, names);
}

const BehaviourRow& readBehaviour(RuleTable& kind) {
    return behaviourRows[readRow(kind, "behaviour", behaviourRows, [](const BehaviourRow&) { return true; })];
}

} // namespace

std::string titleFrom(std::string name) {
    std::replace(name.begin(), name.end(), '_', ' ');
    name[0] = static_cast<char>(std::toupper(name[0]));
    return name;
}

KindId readKindName(RuleTable& table, std::string_view key, const Rules& rules, Role role) {
    return static_cast<KindId>(readRow(table, key, rules.kinds, [&](const Kind& kind) { return kind.role == role; }));
}

WeaponId readWeaponName(RuleTable& table, std::string_view key, const Rules& rules, std::optional<Hand> hand) {
    return static_cast<WeaponId>(
        readRow(table, key, rules.weapons, [&](const Weapon& weapon) { return !hand || weapon.hand == hand; }));
}

Harm readHarm(RuleTable& table) {
    return {.damage = table.amount("damage"),
            .knockBack = table.number("knock_back", 0, 500, 0),
            .splash = table.number("splash", 0, 500, 0),
            .slow = table.number("slow", 0, 1, 0),
            .slowSeconds = table.number("slow_seconds", 0, 60, 0),
            .burn = table.number("burn", 0, 1e6F, 0),
            .burnSeconds = table.number("burn_seconds", 0, 60, 0)};
}

std::vector<std::string> behaviourNames() {
    std::vector<std::string> names;
    names.reserve(behaviourRows.size());
    for (const BehaviourRow& row : behaviourRows) names.emplace_back(row.name);
    return names;
}

Role readRole(RuleTable& kind) { return readBehaviour(kind).role; }

Tuning readTuning(RuleTable& kind, const Rules& rules) { return readBehaviour(kind).read(kind, rules); }

} // namespace stockade
