// What any script can find out from `match`.
#include "server/script/api/interface.hpp"
#include "server/script/api/things.hpp"
#include "server/script/lua/values.hpp"
#include "server/sim/spawning.hpp"

#include <bitset>
#include <tuple>

namespace stockade {
namespace {

const World& worldIn(lua_State* lua) { return ScriptContext::of(lua).world; }

int pushReferenced(lua_State* lua, int reference) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    return 1;
}

constexpr ScriptMember fields[] = {
    {"time", [](lua_State* lua) { return push(lua, static_cast<double>(countOf(worldIn(lua).now)) / ticksPerSecond); }},
    {"mode", [](lua_State* lua) { return push(lua, nameOf(worldIn(lua).standing.mode)); }},
    {"difficulty", [](lua_State* lua) { return push(lua, nameOf(worldIn(lua).standing.difficulty)); }},
    {"phase", [](lua_State* lua) { return push(lua, nameOf(worldIn(lua).standing.phase)); }},
    {"night", [](lua_State* lua) { return push(lua, worldIn(lua).standing.night); }},
    {"wood", [](lua_State* lua) { return push(lua, worldIn(lua).standing.wood); }},
    {"stone", [](lua_State* lua) { return push(lua, worldIn(lua).standing.stone); }},
    {"width", [](lua_State* lua) { return push(lua, static_cast<int>(worldIn(lua).grid.bounds().max.x)); }},
    {"height", [](lua_State* lua) { return push(lua, static_cast<int>(worldIn(lua).grid.bounds().max.y)); }},
    {"memory", [](lua_State* lua) { return pushReferenced(lua, ScriptContext::of(lua).references.memory); }},
    {"keys", [](lua_State* lua) { return pushReferenced(lua, ScriptContext::of(lua).references.modKeys); }},
};

/// The kinds that a script asks for, by the name of one or of their role.
struct Sought {
    std::bitset<maxTableRows> kinds;
    bool structures = false;
};

Sought soughtAt(lua_State* lua, int index) {
    const std::vector<Kind>& kinds = worldIn(lua).rules.kinds;
    const std::string name = canonicalName(oneLine(textAt(lua, index), 40));
    Sandbox::charge(lua, static_cast<double>(kinds.size()));
    Sought sought;
    for (std::size_t row = 0; row < kinds.size(); ++row) {
        if (kinds[row].name != name && nameOf(kinds[row].role) != name) continue;
        sought.kinds.set(row);
        sought.structures = kinds[row].obstacle != Obstacle::None;
    }
    if (sought.kinds.none()) raiseError(lua, "there is no kind or role called \"" + name + '"');
    return sought;
}

/// Visits what is alive and sought, within the circle if there is one.
template <class Visit>
void forEachSought(lua_State* lua, const Sought& sought, std::optional<Circle> area, Visit visit) {
    const World& world = worldIn(lua);
    const auto consider = [&](const auto& thing, Vec2 position) {
        Sandbox::charge(lua, 0.5);
        if (sought.kinds[rowOf(thing.kind)] && (!area || within(position, area->centre, area->radius))) visit(thing);
    };
    const auto considerUnit = [&](const Unit& unit) {
        if (unit.present) consider(unit, unit.position);
    };
    if (sought.structures) {
        for (const Structure& structure : world.structures) consider(structure, structure.footprint.centre());
    } else if (area) {
        Sandbox::charge(lua, std::min(area->radius, world.grid.bounds().max.y) / tileSize);
        forEachUnitIn(world, Box::around(area->centre, area->radius), considerUnit);
    } else {
        std::ranges::for_each(world.units, considerUnit);
    }
}

int pushSought(lua_State* lua, const Sought& sought, std::optional<Circle> area) {
    lua_newtable(lua);
    lua_Integer count = 0;
    forEachSought(lua, sought, area, [&](const auto& thing) {
        Sandbox::charge(lua, 5);
        pushThing(lua, &thing);
        lua_rawseti(lua, -2, ++count);
    });
    return 1;
}

int findAll(lua_State* lua) {
    std::ignore = matchAt(lua);
    return pushSought(lua, soughtAt(lua, 2), std::nullopt);
}

int findNear(lua_State* lua) {
    std::ignore = matchAt(lua);
    const Sought sought = soughtAt(lua, 2);
    int index = 3;
    const Vec2 centre = placeAt(lua, index);
    return pushSought(lua, sought, Circle{centre, rangeAt(lua, index)});
}

int countAll(lua_State* lua) {
    std::ignore = matchAt(lua);
    int count = 0;
    forEachSought(lua, soughtAt(lua, 2), std::nullopt, [&](const auto&) { ++count; });
    return push(lua, count);
}

int listPlayers(lua_State* lua) {
    const World& world = matchAt(lua).world;
    Sandbox::charge(lua, 5 * static_cast<double>(world.players.size()));
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const Player& player : world.players) {
        if (player.away) continue;
        pushThing(lua, world.units.find(player.unit));
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int pushPlaces(lua_State* lua, const std::vector<Vec2>& places) {
    Sandbox::charge(lua, 20 * static_cast<double>(places.size()));
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const Vec2 place : places) {
        lua_createtable(lua, 0, 2);
        push(lua, place);
        lua_setfield(lua, -3, "y");
        lua_setfield(lua, -2, "x");
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int isFree(lua_State* lua) {
    const Grid& grid = matchAt(lua).world.grid;
    int index = 2;
    const Vec2 place = placeAt(lua, index);
    return push(lua, grid.bounds().contains(place) && !grid.blocks(tileAt(place), Mover::Monster));
}

int lineOfSight(lua_State* lua) {
    const Grid& grid = matchAt(lua).world.grid;
    int index = 2;
    const Vec2 from = placeAt(lua, index);
    const Vec2 to = placeAt(lua, index);
    if (!grid.bounds().contains(from) || !grid.bounds().contains(to)) return push(lua, false);
    Sandbox::charge(lua, distance(from, to) / 16);
    return push(lua, hasLineOfSight(grid, from, to));
}

int everyPeriod(lua_State* lua) {
    const Tick now = matchAt(lua).world.now;
    return push(lua, countOf(now) % static_cast<std::uint32_t>(std::max(ticksIn(numberAt(lua, 2, 0, 1e6F)), 1)) == 0);
}

constexpr ScriptMember queries[] = {
    {"players", listPlayers},
    {"all", findAll},
    {"near", findNear},
    {"count", countAll},
    {"lairs", [](lua_State* lua) { return pushPlaces(lua, matchAt(lua).world.lairs); }},
    {"player_spawns", [](lua_State* lua) { return pushPlaces(lua, matchAt(lua).world.playerSpawns); }},
    {"is_free", isFree},
    {"line_of_sight", lineOfSight},
    {"every", everyPeriod},
};

} // namespace

ScriptMembers matchFields() { return fields; }
ScriptMembers matchQueries() { return queries; }

} // namespace stockade
