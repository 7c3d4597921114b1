// The part of Lua's standard library that scripts are given.
//
// What reaches outside is never opened. What could run long inside one call is charged for before it runs. What would
// show an address or the clock is replaced: the order of `pairs`, `tostring`, and the pivots of `table.sort`.
#pragma once

#include "server/script/lua/sandbox.hpp"

namespace stockade {

/// Sets the globals. The caller adds `print`, `require` and `math.random`, which need the match.
void openLibrary(lua_State* lua);

// The parts of that.
void openTables(lua_State* lua);
void openStrings(lua_State* lua);

/// Calls the library's own function, which is the upvalue, once its cost has been charged.
template <double (*cost)(lua_State*)>
int callMetered(lua_State* lua) {
    Sandbox::charge(lua, cost(lua));
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    // Each `...` that hands them on copies them all, in one instruction.
    Sandbox::charge(lua, static_cast<double>(results) * results / 64);
    return results;
}

/// Replaces a function of the table on top of the stack with `wrapper`, whose upvalue it becomes.
void wrapFunction(lua_State* lua, const char* name, lua_CFunction wrapper);

/// In proportion to the number of arguments, and the length of those that are strings.
[[nodiscard]] double costOfArguments(lua_State* lua);

} // namespace stockade
