// `pairs`, `next` and the `table` library.
#include "server/script/api/things.hpp"
#include "server/script/lua/library.hpp"
#include "server/script/lua/values.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <vector>

namespace stockade {
namespace {

/// Keys go by type, and then by value or by age. Lua's own order follows the addresses of tables.
struct KeyRank {
    int type = 0;
    double number = 0;
    lua_Integer whole = 0;
    std::string_view text;

    [[nodiscard]] auto fields() const { return std::tie(type, number, whole, text); }
    friend bool operator<(const KeyRank& a, const KeyRank& b) { return a.fields() < b.fields(); }
};

KeyRank rankOf(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) return {type, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    if (type == LUA_TSTRING) return {.type = type, .text = textAt(lua, index)};
    if (type == LUA_TBOOLEAN) return {.type = type, .whole = lua_toboolean(lua, index)};
    if (const ScriptThing* thing = thingIn(lua, index)) return {type, static_cast<double>(rowOf(thing->serial))};
    if (lua_iscfunction(lua, index) != 0)
        raiseError(lua, "cannot go through a table that has a built-in function as a key");
    return {type, static_cast<double>(Sandbox::birthOf(lua, index))};
}

double costOfKey(const KeyRank& rank) { return 3 + static_cast<double>(rank.text.size()) / 64; }

int nextInOrder(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const std::optional<KeyRank> last = lua_isnil(lua, 2) ? std::nullopt : std::optional(rankOf(lua, 2));
    std::optional<KeyRank> least;
    double cost = 0;
    lua_settop(lua, 5); // The least key so far, its value, and the key to go on from.
    while (lua_next(lua, 1) != 0) {
        const KeyRank rank = rankOf(lua, 5);
        cost += costOfKey(rank);
        if ((!last || *last < rank) && (!least || rank < *least)) {
            least = rank;
            lua_copy(lua, 5, 3);
            lua_copy(lua, 6, 4);
        }
        lua_pop(lua, 1);
    }
    Sandbox::charge(lua, cost);
    return least ? 2 : pushNil(lua);
}

/// Its upvalues are the table, a list of its keys, and how many of those have been given.
int nextPair(lua_State* lua) {
    for (lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++place) {
        Sandbox::charge(lua, 1);
        if (lua_rawgeti(lua, lua_upvalueindex(2), place) == LUA_TNIL) return 1;
        push(lua, place);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
}

int pairsInOrder(lua_State* lua) {
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    std::vector<std::pair<KeyRank, int>> keys;
    double cost = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        lua_copy(lua, -2, -1);
        keys.emplace_back(rankOf(lua, -1), static_cast<int>(keys.size()) + 1);
        cost += costOfKey(keys.back().first);
        lua_rawseti(lua, 2, keys.back().second);
    }
    Sandbox::charge(lua, cost * std::log2(keys.size() + 2));
    std::sort(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    lua_Integer place = 0;
    for (const auto& key : keys) {
        lua_rawgeti(lua, 2, key.second);
        lua_rawseti(lua, 3, ++place);
    }
    lua_remove(lua, 2);
    push(lua, 0);
    lua_pushcclosure(lua, nextPair, 3);
    return 1;
}

/// Lua asks for the length again, and `__len` could then give a greater one than was charged for.
double lengthOfList(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) luaL_argerror(lua, 1, "must not have a `__len`");
    return static_cast<double>(lua_rawlen(lua, 1));
}

/// Of going through a list from one argument's place to the next's.
double costOfSpan(lua_State* lua, int index) {
    const double length = lengthOfList(lua);
    const double first = lua_isnoneornil(lua, index) ? 1 : static_cast<double>(luaL_checkinteger(lua, index));
    const double last =
        lua_isnoneornil(lua, index + 1) ? length : static_cast<double>(luaL_checkinteger(lua, index + 1));
    return 2 + std::max(last - first, 0.0);
}

double costFromSecond(lua_State* lua) { return costOfSpan(lua, 2); }
double costOfConcat(lua_State* lua) { return costOfSpan(lua, 3); }

double costOfShift(lua_State* lua, int arguments) {
    const double length = lengthOfList(lua);
    return 2 + (lua_gettop(lua) < arguments ? 0 : std::max(length - static_cast<double>(lua_tointeger(lua, 2)), 0.0));
}

double costOfInsert(lua_State* lua) { return costOfShift(lua, 3); }
double costOfRemove(lua_State* lua) { return costOfShift(lua, 2); }

/// A merge sort. It is stable, and ends whatever the comparison says.
int sortList(lua_State* lua) {
    const double length = lengthOfList(lua);
    Sandbox::charge(lua, 2 * length * std::log2(length + 1));
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    const auto size = static_cast<int>(length);
    lua_createtable(lua, size, 0);
    for (int place = 1; place <= size; ++place) {
        lua_geti(lua, 1, place);
        lua_rawseti(lua, 3, place);
    }
    const auto before = [lua](int a, int b) {
        Sandbox::charge(lua, 0); // For the watchdog: long strings are slow to compare.
        lua_settop(lua, 3);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, 3, a);
        lua_rawgeti(lua, 3, b);
        if (lua_isnil(lua, 2)) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    };
    std::vector<int> order(size);
    std::vector<int> merged(size);
    std::iota(order.begin(), order.end(), 1);
    for (int run = 1; run < size; run *= 2, order.swap(merged)) {
        const auto at = [&](int place) { return order.begin() + std::min(place, size); };
        for (int first = 0; first < size; first += 2 * run) {
            std::merge(at(first), at(first + run), at(first + run), at(first + 2 * run), merged.begin() + first,
                       before);
        }
    }
    for (int place = 1; place <= size; ++place) {
        lua_rawgeti(lua, 3, order[place - 1]);
        lua_seti(lua, 1, place);
    }
    return 0;
}

} // namespace

void openTables(lua_State* lua) {
    lua_register(lua, "next", nextInOrder);
    lua_register(lua, "pairs", pairsInOrder);
    luaopen_table(lua);
    wrapFunction(lua, "concat", callMetered<costOfConcat>);
    wrapFunction(lua, "insert", callMetered<costOfInsert>);
    wrapFunction(lua, "move", callMetered<costFromSecond>);
    wrapFunction(lua, "pack", callMetered<costOfArguments>);
    wrapFunction(lua, "remove", callMetered<costOfRemove>);
    wrapFunction(lua, "unpack", callMetered<costFromSecond>);
    lua_pushcfunction(lua, sortList);
    lua_setfield(lua, -2, "sort");
    lua_setglobal(lua, "table");
}

} // namespace stockade
