#include "server/script/lua/plain_data.hpp"

#include "server/script/lua/values.hpp"

#include <fmt/format.h>

#include <cmath>

namespace stockade {
namespace {

std::string sourceOfString(std::string_view text) {
    std::string source = "\"";
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        const bool plain = code >= ' ' && code <= '~' && byte != '"' && byte != '\\';
        source += plain ? std::string(1, byte) : fmt::format("\\{:03}", code);
    }
    return source + '"';
}

std::string sourceOfNumber(lua_State* lua, int index) {
    if (lua_isinteger(lua, index) != 0) {
        const lua_Integer whole = lua_tointeger(lua, index);
        return whole == LUA_MININTEGER ? "1<<63" : std::to_string(whole);
    }
    const double number = lua_tonumber(lua, index);
    if (std::isnan(number)) return "0/0";
    if (std::isinf(number)) return number > 0 ? "1/0" : "-1/0";
    return fmt::format("{:.17e}", number);
}

/// Empty if it is not a flag, a number or a string.
std::string sourceOfScalar(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0 ? "true" : "false";
    if (type == LUA_TNUMBER) return sourceOfNumber(lua, index);
    return type == LUA_TSTRING ? sourceOfString(textAt(lua, index)) : "";
}

/// Of the table on top of the stack. Adds to `bytes`, and stops once that is past the limit.
std::string sourceOfTop(lua_State* lua, int depth, std::size_t& bytes) {
    if (depth > maxPlainDataDepth) bytes = maxPlainDataBytes + 1;
    std::vector<std::string> entries;
    const int table = lua_gettop(lua);
    for (lua_pushnil(lua); bytes <= maxPlainDataBytes && lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const std::string key = sourceOfScalar(lua, -2);
        const bool nests = !key.empty() && lua_istable(lua, -1);
        const std::string value = nests ? sourceOfTop(lua, depth + 1, bytes) : sourceOfScalar(lua, -1);
        bytes += key.size() + (nests ? 2 : value.size()) + 4;
        if (!key.empty() && !value.empty()) entries.push_back(fmt::format("[{}]={}", key, value));
    }
    lua_settop(lua, table);
    std::ranges::sort(entries);
    return fmt::format("{{{}}}", fmt::join(entries, ","));
}

} // namespace

void pushScriptValue(lua_State* lua, const ScriptValue& value) {
    luaL_checkstack(lua, 3, nullptr);
    if (const auto* flag = std::get_if<bool>(&value.value)) {
        push(lua, *flag);
    } else if (const auto* number = std::get_if<double>(&value.value)) {
        const bool whole = *number == std::floor(*number) && std::abs(*number) < 1e15;
        whole ? push(lua, static_cast<lua_Integer>(*number)) : push(lua, *number);
    } else if (const auto* text = std::get_if<std::string>(&value.value)) {
        push(lua, *text);
    } else {
        lua_newtable(lua);
        int place = 0;
        for (const ScriptValue& child : value.children) {
            child.key.empty() ? push(lua, ++place) : push(lua, child.key);
            pushScriptValue(lua, child);
            lua_rawset(lua, -3);
        }
    }
}

std::optional<std::string> sourceOfTable(lua_State* lua, int index) {
    std::size_t bytes = 0;
    lua_pushvalue(lua, index);
    std::string source = sourceOfTop(lua, 1, bytes);
    lua_pop(lua, 1);
    if (bytes > maxPlainDataBytes) return std::nullopt;
    return source;
}

} // namespace stockade
