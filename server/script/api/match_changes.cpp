// What a hook can do to the match. Creatures cannot: while they think, the world must hold still.
#include "server/script/api/interface.hpp"
#include "server/script/api/things.hpp"
#include "server/script/lua/values.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/trades.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

namespace stockade {
namespace {

constexpr double stepsToChange = 100;
constexpr std::size_t maxAnnouncementBytes = 200;
constexpr int maxPicksDue = 100;

ScriptContext& hookAt(lua_State* lua) {
    ScriptContext& context = matchAt(lua);
    if (!context.inHook) raiseError(lua, "only a hook, such as `on_tick`, can change the match");
    Sandbox::charge(lua, stepsToChange);
    return context;
}

/// Null if they have left.
Player* playerAt(lua_State* lua, int index) {
    World& world = ScriptContext::of(lua).world;
    const ScriptThing& thing = thingAt(lua, index);
    luaL_argcheck(lua, world.rules[thing.kind].role == Role::Player, index, "must be a player");
    const Unit* unit = unitOf(lua, thing);
    return unit != nullptr ? world.player(unit->player) : nullptr;
}

/// Null unless it is a unit that is alive.
Unit* livingUnitAt(lua_State* lua, int index) {
    Unit* unit = unitOf(lua, thingAt(lua, index));
    return unit != nullptr && unit->present ? unit : nullptr;
}

/// Charges for the search, which widens until it finds ground.
std::optional<Vec2> groundNear(lua_State* lua, const Grid& grid, Vec2 place, Body body) {
    const std::optional<Vec2> spot = nearestFit(grid, place, body);
    const float tiles = (spot ? distance(*spot, grid.bounds().nearestTo(place)) : length(grid.bounds().max)) / tileSize;
    Sandbox::charge(lua, 4 * tiles * tiles);
    return spot;
}

struct SpawnOptions {
    float spread = 0;
    float health = 1;
    float damage = 1;
    bool inWave = false;
};

SpawnOptions spawnOptionsAt(lua_State* lua, int index) {
    SpawnOptions options;
    if (lua_isnoneornil(lua, index)) return options;
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? textAt(lua, -2) : "";
        const auto number = [&](float least, float most) {
            const double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : -1;
            if (value >= least && value <= most) return static_cast<float>(value);
            raiseError(lua, fmt::format("`{}` must be a number from {} to {}", key, least, most));
        };
        if (key == "spread") {
            options.spread = number(0, 4000);
        } else if (key == "health") {
            options.health = number(0.01F, 1000);
        } else if (key == "damage") {
            options.damage = number(0, 1000);
        } else if (key == "in_wave") {
            options.inWave = lua_toboolean(lua, -1) != 0;
        } else {
            raiseError(lua, "the options of `spawn` are spread, health, damage and in_wave");
        }
    }
    return options;
}

int spawnThing(lua_State* lua) {
    World& world = hookAt(lua).world;
    const KindId id = kindAt(lua, 2, {Role::Monster, Role::Villager, Role::Dummy, Role::Building, Role::Tree});
    const Kind& kind = world.rules[id];
    int index = 3;
    const Vec2 place = world.grid.bounds().grown(-1).nearestTo(placeAt(lua, index));
    const SpawnOptions options = spawnOptionsAt(lua, index);
    const float health = std::min(kind.health * options.health, healthLimit);
    if (kind.obstacle != Obstacle::None) {
        const Footprint footprint = Footprint::around(place, kind.side);
        if (!isClear(world.grid, footprint)) return pushNil(lua);
        const StructureHandle built = placeStructure(world, id, footprint.corner, health).handle;
        staffNewBuilding(world, id);
        return pushThing(lua, world.structures.find(built));
    }
    const std::optional<Vec2> spot = groundNear(lua, world.grid, place, bodyOf(kind));
    if (!spot) return pushNil(lua);
    // As a summoned one, it is not brought back by a hunt, and counts toward the limit on those.
    const Spawn what{.kind = id,
                     .position = *spot,
                     .health = health,
                     .inWave = options.inWave && kind.role == Role::Monster,
                     .summoned = true};
    return pushThing(lua, spawnAbout(world, what, options.spread, options.damage));
}

int removeThing(lua_State* lua) {
    World& world = hookAt(lua).world;
    const ScriptThing& thing = thingAt(lua, 2);
    luaL_argcheck(lua, world.rules[thing.kind].role != Role::Player, 2, "must not be a player");
    if (Unit* unit = livingUnitAt(lua, 2)) despawn(world, *unit);
    if (const Structure* structure = structureOf(lua, thing)) removeStructure(world, structure->handle);
    return 0;
}

int hurtThing(lua_State* lua) {
    World& world = hookAt(lua).world;
    const float amount = numberAt(lua, 3, 0, healthLimit);
    if (Unit* unit = livingUnitAt(lua, 2)) hurt(world, *unit, {.damage = amount}, {unit->position}, unit->position);
    if (Structure* structure = structureOf(lua, thingAt(lua, 2))) damage(world, *structure, amount);
    return 0;
}

int healThing(lua_State* lua) {
    World& world = hookAt(lua).world;
    const float amount = numberAt(lua, 3, 0, healthLimit, healthLimit);
    if (Unit* unit = livingUnitAt(lua, 2)) heal(world, *unit, amount);
    if (Structure* structure = structureOf(lua, thingAt(lua, 2))) {
        world.structures.setHealth(*structure, std::min(structure->health + amount, structure->maxHealth));
    }
    return 0;
}

int revivePlayer(lua_State* lua) {
    World& world = hookAt(lua).world;
    Player* player = playerAt(lua, 2);
    if (player != nullptr && player->downUntil)
        standUp(world, *player, player->motion.position, player->abilities.maxHealth);
    return 0;
}

int teleportUnit(lua_State* lua) {
    World& world = hookAt(lua).world;
    int index = 3;
    const Vec2 place = placeAt(lua, index);
    Unit* unit = livingUnitAt(lua, 2);
    const std::optional<Vec2> spot = unit != nullptr ? groundNear(lua, world.grid, place, unit->body()) : std::nullopt;
    if (spot) relocate(world, *unit, *spot);
    return 0;
}

int markGround(lua_State* lua) {
    World& world = hookAt(lua).world;
    const KindId kind = kindAt(lua, 2, {Role::Projectile});
    int index = 3;
    const Vec2 place = world.grid.bounds().grown(-1).nearestTo(placeAt(lua, index));
    const int fuse = std::max(ticksIn(numberAt(lua, index, 0, 10, 1)), 1);
    launch(world, {.kind = kind,
                   .position = place,
                   .direction = {1, 0},
                   .attacker = {.position = place, .monster = true},
                   .fuse = fuse});
    return 0;
}

/// The text is the argument at `index`, and a place may follow.
int say(lua_State* lua, ScriptContext& context, int index, PlayerId only) {
    Announcement announcement{.text = oneLine(textAt(lua, index++), maxAnnouncementBytes), .only = only};
    if (!lua_isnoneornil(lua, index)) announcement.place = context.world.grid.bounds().nearestTo(placeAt(lua, index));
    if (context.announcements.take(context.world.now))
        context.world.events.announcements.push_back(std::move(announcement));
    return 0;
}

int announce(lua_State* lua) { return say(lua, hookAt(lua), 2, PlayerId::None); }

int tell(lua_State* lua) {
    ScriptContext& context = hookAt(lua);
    const Player* player = playerAt(lua, 2);
    return player != nullptr ? say(lua, context, 3, player->id) : 0;
}

int giveUpgrade(lua_State* lua) {
    const ScriptContext& context = hookAt(lua);
    Player* player = playerAt(lua, 2);
    const std::string name = canonicalName(oneLine(textAt(lua, 3), 40));
    const std::optional<UpgradeId> upgrade = context.world.rules.upgradeNamed(name);
    if (!upgrade) raiseError(lua, fmt::format("there is no upgrade called \"{}\"", name));
    if (player == nullptr) return push(lua, false);
    const Upgrade& card = context.world.rules[*upgrade];
    if (card.weapon) std::erase(player->upgrades, *upgrade); // The last for a hand is the one that it holds.
    if (std::ranges::count(player->upgrades, *upgrade) >= card.most) return push(lua, false);
    Sandbox::charge(lua, 5 * stepsToChange);
    player->upgrades.push_back(*upgrade);
    context.stage.powers.equip(context.world, *player);
    context.stage.powers.dealOffers(context.world, *player);
    return push(lua, true);
}

int givePick(lua_State* lua) {
    const ScriptContext& context = hookAt(lua);
    Player* player = playerAt(lua, 2);
    if (player == nullptr || player->picksDue >= maxPicksDue) return 0;
    Sandbox::charge(lua, 5 * stepsToChange);
    ++player->picksDue;
    context.stage.powers.dealOffers(context.world, *player);
    return 0;
}

void addWithin(int& count, int amount) { count = std::clamp(count + amount, 0, maxCount); }

int addScore(lua_State* lua) {
    std::ignore = hookAt(lua);
    const int points = wholeAt(lua, 3, -maxCount, maxCount);
    if (Player* player = playerAt(lua, 2)) addWithin(player->tally.score, points);
    return 0;
}

int addStores(lua_State* lua) {
    Standing& standing = hookAt(lua).world.standing;
    addWithin(standing.wood, wholeAt(lua, 2, -maxCount, maxCount));
    addWithin(standing.stone, wholeAt(lua, 3, -maxCount, maxCount, 0));
    return 0;
}

int finish(lua_State* lua) {
    const ScriptContext& context = hookAt(lua);
    const std::string_view outcome = textAt(lua, 2);
    luaL_argcheck(lua, outcome == "won" || outcome == "lost", 2, "must be \"won\" or \"lost\"");
    const std::string verdict = oneLine(textAt(lua, 3), maxAnnouncementBytes);
    const Player* winner = lua_isnoneornil(lua, 4) ? nullptr : playerAt(lua, 4);
    if (context.world.standing.phase == Phase::Over) return 0;
    if (winner != nullptr) context.world.standing.winner = winner->id;
    context.stage.powers.endMatch(context.world, outcome == "won" ? Outcome::Won : Outcome::Lost, verdict);
    return 0;
}

constexpr ScriptMember changes[] = {
    {"spawn", spawnThing},     {"remove", removeThing},  {"hurt", hurtThing},
    {"heal", healThing},       {"revive", revivePlayer}, {"teleport", teleportUnit},
    {"mark", markGround},      {"announce", announce},   {"tell", tell},
    {"give", giveUpgrade},     {"give_pick", givePick},  {"add_score", addScore},
    {"add_stores", addStores}, {"finish", finish},
};

} // namespace

ScriptMembers matchChanges() { return changes; }

} // namespace stockade
