#include "server/script/lua/library.hpp"

#include "server/script/lua/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace stockade {
namespace {

constexpr double stepsPerCaughtError = 300;

struct Withheld {
    std::string_view name;
    std::string_view because;
};

constexpr std::array withheld{
    Withheld{"io", "scripts cannot use files"},
    Withheld{"dofile", "scripts cannot use files; `require` loads another script of the mod"},
    Withheld{"loadfile", "scripts cannot use files; `require` loads another script of the mod"},
    Withheld{"package", "scripts cannot load libraries"},
    Withheld{"os", "scripts cannot use the system or its clock; see `match.time`"},
    Withheld{"load", "scripts cannot make code as they run"},
    Withheld{"debug", "scripts cannot look inside Lua"},
    Withheld{"collectgarbage", "the server manages memory"},
    Withheld{"coroutine", "keep what must last from one thought to the next in `self.memory`"},
    Withheld{"warn", "use `print`"},
};

/// For a global that is not set.
int explainAbsence(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    const auto found = std::ranges::find(withheld, textAt(lua, 2), &Withheld::name);
    if (found != withheld.end()) raiseError(lua, fmt::format("there is no `{}`: {}", found->name, found->because));
    return 0;
}

/// Calls the first value on the stack with the rest. A spent budget is raised again.
bool callCatching(lua_State* lua, int function) {
    const bool well = lua_pcall(lua, lua_gettop(lua) - function, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, 2, nullptr);
    Sandbox::charge(lua, well ? 1 : stepsPerCaughtError);
    return well;
}

int protectedCall(lua_State* lua) {
    luaL_checkany(lua, 1);
    push(lua, callCatching(lua, 1));
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/// Lua's own runs the handler where the error arose. If that is inside the count hook, nothing counts the handler.
int protectedCallWithHandler(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_insert(lua, 1);
    lua_remove(lua, 3);
    const bool well = callCatching(lua, 2);
    if (well) {
        lua_remove(lua, 1);
    } else {
        callCatching(lua, 1);
    }
    push(lua, well);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/// A finaliser runs with no hook, and both it and a weak table would show when the collector runs. Lua ignores a
/// `__gc` that is added to the metatable later. It heeds a `__mode`, which costs that mod its determinism and no more.
double checkMetatable(lua_State* lua) {
    for (const char* name : {"__gc", "__mode"}) {
        if (!lua_istable(lua, 2)) break;
        push(lua, name);
        if (lua_rawget(lua, 2) != LUA_TNIL) raiseError(lua, fmt::format("scripts cannot use `{}`", name));
        lua_pop(lua, 1);
    }
    return 2;
}

int toText(lua_State* lua) {
    luaL_checkany(lua, 1);
    Sandbox::charge(lua, 10);
    pushAsText(lua, 1);
    return 1;
}

void openBase(lua_State* lua) {
    luaopen_base(lua);
    for (const Withheld& global : withheld) {
        push(lua, global.name);
        lua_pushnil(lua);
        lua_rawset(lua, -3);
    }
    lua_register(lua, "pcall", protectedCall);
    lua_register(lua, "xpcall", protectedCallWithHandler);
    lua_register(lua, "tostring", toText);
    wrapFunction(lua, "setmetatable", callMetered<checkMetatable>);
    wrapFunction(lua, "tonumber", callMetered<costOfArguments>);
    lua_newtable(lua);
    lua_pushcfunction(lua, explainAbsence);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

} // namespace

void wrapFunction(lua_State* lua, const char* name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

double costOfArguments(lua_State* lua) {
    double cost = 2;
    for (int index = 1; index <= lua_gettop(lua); ++index) {
        cost += 1 + (lua_type(lua, index) == LUA_TSTRING ? static_cast<double>(lua_rawlen(lua, index)) / 4 : 0);
    }
    return cost;
}

void openLibrary(lua_State* lua) {
    openBase(lua);
    openTables(lua);
    openStrings(lua);
    luaopen_math(lua);
    for (const char* name : {"random", "randomseed"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
    lua_setglobal(lua, "math");
    lua_settop(lua, 0);
}

} // namespace stockade
