// The `string` and `utf8` libraries.
#include "server/script/lua/library.hpp"
#include "server/script/lua/values.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

/// How many of a pattern's items can match in more than one way.
struct Choices {
    int repeats = 0;
    int optionals = 0;
};

/// A character in a set may be counted too, which errs on the safe side.
Choices choicesIn(std::string_view pattern) {
    Choices choices;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char next = at + 1 < pattern.size() ? pattern[at + 1] : '\0';
        if (pattern[at] == '%') {
            choices.repeats += next == 'b' || (next >= '1' && next <= '9') ? 1 : 0;
            at += next == 'b' ? 3 : 1;
        } else if (pattern[at] == '?') {
            ++choices.optionals;
        } else if (pattern[at] == '*' || pattern[at] == '+' || pattern[at] == '-') {
            ++choices.repeats;
        }
    }
    return choices;
}

/// The matcher backtracks and cannot be interrupted, so it is charged for its worst case: every way to share the text
/// out among the repeats and, unless it is anchored, the starting point.
void chargeForSearch(lua_State* lua, bool anchored) {
    const auto length = static_cast<double>(textAt(lua, 1).size());
    const std::string_view pattern = textAt(lua, 2);
    const Choices choices = choicesIn(pattern);
    const int shares = std::min(choices.repeats + (anchored ? 0 : 1), 100);
    double ways = std::ldexp(1, std::min(choices.optionals, 100));
    for (int share = 1; share <= shares; ++share) ways *= (length + share) / share;
    Sandbox::chargeForPattern(lua, ways * (1 + static_cast<double>(pattern.size()) / 16) / 8);
}

/// Charges for the search, and gives the rest of the cost.
double costOfMatch(lua_State* lua) {
    chargeForSearch(lua, textAt(lua, 2).starts_with('^'));
    return costOfArguments(lua);
}

/// The same for `gmatch`, to which `^` is no anchor.
double costOfEachMatch(lua_State* lua) {
    chargeForSearch(lua, false);
    return costOfArguments(lua);
}

double costOfFind(lua_State* lua) {
    if (lua_toboolean(lua, 4) == 0) return costOfMatch(lua);
    return costOfArguments(lua) + static_cast<double>(textAt(lua, 1).size() * textAt(lua, 2).size()) / 256;
}

double costOfSubstitution(lua_State* lua) {
    const double each = lua_type(lua, 3) == LUA_TSTRING ? static_cast<double>(lua_rawlen(lua, 3)) / 8 : 2;
    return costOfMatch(lua) + each * static_cast<double>(textAt(lua, 1).size());
}

double costOfRepeating(lua_State* lua) {
    return costOfArguments(lua) + std::max(static_cast<double>(luaL_checkinteger(lua, 2)), 0.0) / 4;
}

/// Lua's iterator searches the rest of the text again if it is called after its last match. This one does not.
int nextMatch(lua_State* lua) {
    if (lua_isnil(lua, lua_upvalueindex(1))) return 0;
    lua_settop(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushnil(lua);
    lua_replace(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, LUA_MULTRET);
    if (lua_gettop(lua) > 1) lua_copy(lua, 1, lua_upvalueindex(1));
    return lua_gettop(lua) - 1;
}

int eachMatch(lua_State* lua) {
    callMetered<costOfEachMatch>(lua);
    lua_pushcclosure(lua, nextMatch, 1);
    return 1;
}

/// Keeps addresses out of the result, by refusing `%p` and turning objects into text beforehand.
double prepareFormat(lua_State* lua) {
    const std::string_view format = textAt(lua, 1);
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #0123456789.", at + 1);
        if (at == std::string_view::npos) break;
        if (format[at] == 'p') raiseError(lua, "scripts cannot use `%p`");
    }
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) continue;
        pushAsText(lua, index);
        lua_replace(lua, index);
    }
    return costOfArguments(lua) + 10.0 * lua_gettop(lua);
}

} // namespace

void openStrings(lua_State* lua) {
    luaopen_string(lua);
    for (const char* name : {"byte", "char", "lower", "pack", "packsize", "reverse", "unpack", "upper"}) {
        wrapFunction(lua, name, callMetered<costOfArguments>);
    }
    wrapFunction(lua, "find", callMetered<costOfFind>);
    wrapFunction(lua, "format", callMetered<prepareFormat>);
    wrapFunction(lua, "gmatch", eachMatch);
    wrapFunction(lua, "gsub", callMetered<costOfSubstitution>);
    wrapFunction(lua, "match", callMetered<costOfMatch>);
    wrapFunction(lua, "rep", callMetered<costOfRepeating>);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    lua_setglobal(lua, "string");

    luaopen_utf8(lua);
    for (const char* name : {"char", "codepoint", "len", "offset"})
        wrapFunction(lua, name, callMetered<costOfArguments>);
    lua_setglobal(lua, "utf8");
}

} // namespace stockade
