// Things: how a script holds a unit or a structure.
//
// A thing is a handle, so it may be kept for as long as the script likes, and finds nothing once its unit has gone.
// Each unit has one thing, so that `==` works and a thought allocates nothing. Things are the only userdata that a
// script can get hold of, so any userdata is one.
#pragma once

#include "server/script/lua/lua_api.hpp"
#include "server/sim/actions.hpp"

namespace stockade {

struct ScriptThing {
    Target target;
    Serial serial{};
    KindId kind{};
    Vec2 position; ///< As last looked up, for when it has gone.
};

/// Null if the value is something else.
[[nodiscard]] inline ScriptThing* thingIn(lua_State* lua, int index) {
    return static_cast<ScriptThing*>(lua_touserdata(lua, index));
}
/// These raise an error if it is. The owner is the first argument of a method.
[[nodiscard]] ScriptThing& thingAt(lua_State* lua, int index);
[[nodiscard]] ScriptThing& ownerAt(lua_State* lua);

/// Null pushes nil. They give 1.
int pushThing(lua_State* lua, const Unit* unit);
int pushThing(lua_State* lua, const Structure* structure);

/// Null if it has gone, or is of the other sort. A unit that is down or has just died is still found.
[[nodiscard]] Unit* unitOf(lua_State* lua, const ScriptThing& thing);
[[nodiscard]] Structure* structureOf(lua_State* lua, const ScriptThing& thing);
[[nodiscard]] Vec2 positionOf(lua_State* lua, ScriptThing& thing);

/// `tostring` of a thing.
int describeThing(lua_State* lua);
/// Lets go of a unit's memory.
void forgetThing(lua_State* lua, const Unit& unit);
/// Lines such as "prey: Ada", for the overlay. It runs no script, and allocates nothing in Lua.
[[nodiscard]] std::vector<std::string> describeMemory(lua_State* lua, const Unit& unit);

} // namespace stockade
