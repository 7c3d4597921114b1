#include "server/script/api/things.hpp"

#include "server/script/api/interface.hpp"
#include "server/script/lua/plain_data.hpp"
#include "server/script/lua/values.hpp"
#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"

#include <fmt/format.h>

#include <new>

namespace stockade {
namespace {

constexpr std::size_t maxMemoryLines = 12;
constexpr std::size_t maxLineBytes = 40;

World& worldOf(lua_State* lua) { return ScriptContext::of(lua).world; }

int pushKnown(lua_State* lua, int table, std::uint32_t index, const ScriptThing& thing) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table);
    lua_rawgeti(lua, -1, index + 1);
    ScriptThing* known = thingIn(lua, -1);
    if (known != nullptr && known->serial == thing.serial) {
        known->position = thing.position;
    } else {
        lua_pop(lua, 1);
        new (lua_newuserdatauv(lua, sizeof(ScriptThing), 1)) ScriptThing(thing);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, ScriptContext::of(lua).references.thingMetatable);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, index + 1);
    }
    lua_replace(lua, -2);
    return 1;
}

/// Leaves two values on the stack, the upper of which is the unit's thing if this gives true.
bool findKnown(lua_State* lua, const Unit& unit) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, ScriptContext::of(lua).references.units);
    lua_rawgeti(lua, -1, unit.handle.index + 1);
    return thingIn(lua, -1) != nullptr && thingIn(lua, -1)->serial == unit.serial;
}

std::string nameOfThing(lua_State* lua, const ScriptThing& thing) {
    const World& world = worldOf(lua);
    const Unit* unit = unitOf(lua, thing);
    if (const Player* player = unit != nullptr ? world.player(unit->player) : nullptr) return player->name;
    if (unit != nullptr && unit->role == Role::Villager) return std::string(nameOf(world, *unit));
    return world.rules[thing.kind].title;
}

std::string describeValue(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) return fmt::format("{:g}", std::round(lua_tonumber(lua, index) * 100) / 100);
    if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0 ? "yes" : "no";
    if (type == LUA_TSTRING) return oneLine(textAt(lua, index), maxLineBytes);
    const ScriptThing* thing = thingIn(lua, index);
    return thing != nullptr ? nameOfThing(lua, *thing) : fmt::format("a {}", lua_typename(lua, type));
}

// The fields. Their owner is always a thing, since no script can get at the metatable.

ScriptThing& owner(lua_State* lua) { return *thingIn(lua, 1); }

/// Nil unless it is a unit that is still there.
template <class Read>
int fieldOfUnit(lua_State* lua, Read read) {
    const Unit* unit = unitOf(lua, owner(lua));
    return unit != nullptr ? push(lua, read(*unit, worldOf(lua))) : pushNil(lua);
}

const Player* playerOf(lua_State* lua) {
    const Unit* unit = unitOf(lua, owner(lua));
    return unit != nullptr ? worldOf(lua).player(unit->player) : nullptr;
}

/// The creature that is thinking has decided things that its unit does not yet show.
float facingOf(lua_State* lua, const Unit& unit) {
    const Thinker* thinker = ScriptContext::of(lua).thinker;
    return thinker != nullptr && &thinker->senses.self == &unit ? thinker->intent.facing() : unit.facing;
}

int facing(lua_State* lua) {
    return fieldOfUnit(lua, [&](const Unit& unit, const World&) { return facingOf(lua, unit); });
}

int course(lua_State* lua) {
    const Player* player = playerOf(lua);
    if (player != nullptr && player->motion.velocity != Vec2{}) return push(lua, angleOf(player->motion.velocity));
    return fieldOfUnit(lua, [&](const Unit& unit, const World&) {
        return player == nullptr && unit.speed > 0 ? angleOf(unit.heading) : facingOf(lua, unit);
    });
}

int state(lua_State* lua) {
    return fieldOfUnit(lua, [&](const Unit& unit, const World&) {
        const ScriptedMind* mind = ScriptContext::of(lua).stage.mindOf(unit);
        return mind != nullptr ? std::string_view(mind->state) : nameOf(unit.state);
    });
}

int alive(lua_State* lua) {
    const Unit* unit = unitOf(lua, owner(lua));
    return push(lua, unit != nullptr ? unit->present : structureOf(lua, owner(lua)) != nullptr);
}

int health(lua_State* lua) {
    if (const Unit* unit = unitOf(lua, owner(lua))) return push(lua, unit->health);
    const Structure* structure = structureOf(lua, owner(lua));
    return push(lua, structure != nullptr ? structure->health : 0);
}

int maxHealth(lua_State* lua) {
    if (const Unit* unit = unitOf(lua, owner(lua))) return push(lua, worldOf(lua).detailsOf(*unit).maxHealth);
    const Structure* structure = structureOf(lua, owner(lua));
    return push(lua, structure != nullptr ? structure->maxHealth : worldOf(lua).rules[owner(lua).kind].health);
}

int memory(lua_State* lua) {
    if (lua_getiuservalue(lua, 1, 1) != LUA_TTABLE) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, 1);
    }
    const Thinker* thinker = ScriptContext::of(lua).thinker;
    if (thinker != nullptr && thinker->mind.serial == owner(lua).serial) thinker->mind.memory = lua_topointer(lua, -1);
    return 1;
}

int keys(lua_State* lua) {
    const KindId kind = owner(lua).kind;
    const auto* rules = worldOf(lua).book.tuningOf<ScriptRules>(kind);
    if (rules == nullptr) return pushNil(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, ScriptContext::of(lua).references.kindKeys);
    const int all = lua_gettop(lua);
    const auto place = static_cast<lua_Integer>(rowOf(kind)) + 1;
    if (lua_rawgeti(lua, all, place) == LUA_TTABLE) return 1;
    pushScriptValue(lua, *rules->keys);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, all, place);
    return 1;
}

const Kind& kindOfOwner(lua_State* lua) { return worldOf(lua).rules[owner(lua).kind]; }

int homeX(lua_State* lua) {
    return fieldOfUnit(lua, [](const Unit& unit, const World& world) { return world.detailsOf(unit).home.x; });
}

int homeY(lua_State* lua) {
    return fieldOfUnit(lua, [](const Unit& unit, const World& world) { return world.detailsOf(unit).home.y; });
}

int age(lua_State* lua) {
    return fieldOfUnit(lua, [](const Unit& unit, const World& world) {
        return static_cast<double>(world.now - world.detailsOf(unit).born) / ticksPerSecond;
    });
}

int elapsed(lua_State* lua) {
    return fieldOfUnit(
        lua, [](const Unit& unit, const World& world) { return secondsIn(std::max(world.now - unit.lastThought, 1)); });
}

int inWave(lua_State* lua) {
    return fieldOfUnit(lua, [](const Unit& unit, const World&) { return unit.inWave; });
}

int score(lua_State* lua) { return playerOf(lua) != nullptr ? push(lua, playerOf(lua)->tally.score) : pushNil(lua); }

constexpr ScriptMember fields[] = {
    {"id", [](lua_State* lua) { return push(lua, rowOf(owner(lua).serial)); }},
    {"kind", [](lua_State* lua) { return push(lua, kindOfOwner(lua).name); }},
    {"role", [](lua_State* lua) { return push(lua, nameOf(kindOfOwner(lua).role)); }},
    {"name", [](lua_State* lua) { return push(lua, nameOfThing(lua, owner(lua))); }},
    {"x", [](lua_State* lua) { return push(lua, positionOf(lua, owner(lua)).x); }},
    {"y", [](lua_State* lua) { return push(lua, positionOf(lua, owner(lua)).y); }},
    {"radius", [](lua_State* lua) { return push(lua, kindOfOwner(lua).radius); }},
    {"speed", [](lua_State* lua) { return push(lua, kindOfOwner(lua).speed); }},
    {"alive", alive},
    {"health", health},
    {"max_health", maxHealth},
    {"facing", facing},
    {"course", course},
    {"state", state},
    {"home_x", homeX},
    {"home_y", homeY},
    {"age", age},
    {"dt", elapsed},
    {"in_wave", inWave},
    {"score", score},
    {"memory", memory},
    {"keys", keys},
};

/// From the owner to a place.
Vec2 offsetAt(lua_State* lua) {
    const Vec2 from = positionOf(lua, ownerAt(lua));
    int index = 2;
    return placeAt(lua, index) - from;
}

constexpr ScriptMember methods[] = {
    {"distance_to", [](lua_State* lua) { return push(lua, length(offsetAt(lua))); }},
    {"angle_to", [](lua_State* lua) { return push(lua, angleOf(offsetAt(lua))); }},
};

} // namespace

ScriptMembers thingFields() { return fields; }
ScriptMembers thingMethods() { return methods; }

ScriptThing& thingAt(lua_State* lua, int index) {
    if (thingIn(lua, index) == nullptr) luaL_typeerror(lua, index, "a thing");
    return *thingIn(lua, index);
}

ScriptThing& ownerAt(lua_State* lua) {
    ScriptThing* thing = thingIn(lua, 1);
    if (thing == nullptr) raiseError(lua, "call this with a colon: self:name(...)");
    return *thing;
}

int pushThing(lua_State* lua, const Unit* unit) {
    if (unit == nullptr) return pushNil(lua);
    return pushKnown(lua, ScriptContext::of(lua).references.units, unit->handle.index,
                     {unit->handle, unit->serial, unit->kind, unit->position});
}

int pushThing(lua_State* lua, const Structure* structure) {
    if (structure == nullptr) return pushNil(lua);
    return pushKnown(lua, ScriptContext::of(lua).references.structures, structure->handle.index,
                     {structure->handle, structure->serial, structure->kind, structure->footprint.centre()});
}

Unit* unitOf(lua_State* lua, const ScriptThing& thing) {
    const auto* handle = std::get_if<UnitHandle>(&thing.target);
    return handle != nullptr ? worldOf(lua).units.find(*handle) : nullptr;
}

Structure* structureOf(lua_State* lua, const ScriptThing& thing) {
    const auto* handle = std::get_if<StructureHandle>(&thing.target);
    return handle != nullptr ? worldOf(lua).structures.find(*handle) : nullptr;
}

Vec2 positionOf(lua_State* lua, ScriptThing& thing) {
    if (const Unit* unit = unitOf(lua, thing)) thing.position = unit->position;
    return thing.position;
}

int describeThing(lua_State* lua) {
    return push(lua, fmt::format("{} {}", kindOfOwner(lua).name, rowOf(owner(lua).serial)));
}

void forgetThing(lua_State* lua, const Unit& unit) {
    if (findKnown(lua, unit)) {
        lua_pushnil(lua);
        lua_setiuservalue(lua, -2, 1);
    }
    lua_pop(lua, 2);
}

std::vector<std::string> describeMemory(lua_State* lua, const Unit& unit) {
    constexpr int maxLookedAt = 200;
    std::vector<std::string> lines;
    const int top = lua_gettop(lua);
    if (findKnown(lua, unit) && lua_getiuservalue(lua, -1, 1) == LUA_TTABLE) {
        lua_pushnil(lua);
        for (int count = 0; count < maxLookedAt && lua_next(lua, -2) != 0; ++count, lua_pop(lua, 1)) {
            lines.push_back(describeValue(lua, -2) + ": " + describeValue(lua, -1));
        }
    }
    lua_settop(lua, top);
    std::ranges::sort(lines);
    lines.resize(std::min(lines.size(), maxMemoryLines));
    return lines;
}

} // namespace stockade
