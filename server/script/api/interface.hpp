// All that a script can ask of the match, as tables of names and functions. docs/script-reference.md describes each,
// and assets/mods/stockade.lua declares it for editors. A test holds both to these tables.
#pragma once

#include "server/script/api/script_context.hpp"

#include <span>

namespace stockade {

/// A method; or a field, whose function is called with its owner as the first argument.
struct ScriptMember {
    const char* name;
    lua_CFunction function;
};
using ScriptMembers = std::span<const ScriptMember>;

[[nodiscard]] ScriptMembers thingFields();
[[nodiscard]] ScriptMembers thingMethods();
// These are for a creature in its own `think`.
[[nodiscard]] ScriptMembers creatureSenses();
[[nodiscard]] ScriptMembers creatureIntents();
[[nodiscard]] ScriptMembers creatureDrawing();

[[nodiscard]] ScriptMembers matchFields();
[[nodiscard]] ScriptMembers matchQueries();
/// These are for hooks.
[[nodiscard]] ScriptMembers matchChanges();

/// Sets the globals `match`, `geometry`, `print` and `require`, and `math.random`.
void openInterface(lua_State* lua);
/// Pushes what a script returns. Only the first call runs it.
void pushScript(lua_State* lua, const ModFile& script);

// For methods. Each raises an error if the call is not what it should be.

/// The first argument must be the creature that is thinking.
[[nodiscard]] const Thinker& thinkerAt(lua_State* lua);
/// The first argument must be `match`.
[[nodiscard]] ScriptContext& matchAt(lua_State* lua);
/// A thing, a table with `x` and `y`, or two numbers. Moves `index` past it.
[[nodiscard]] Vec2 placeAt(lua_State* lua, int& index);
/// Up to `math.huge`, which is also what a missing one means.
[[nodiscard]] float rangeAt(lua_State* lua, int index);
[[nodiscard]] KindId kindAt(lua_State* lua, int index, std::initializer_list<Role> roles);
[[nodiscard]] std::string_view nameOf(Role role);

} // namespace stockade
