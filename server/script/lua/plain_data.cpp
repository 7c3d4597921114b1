#include "server/script/lua/plain_data.hpp"

#include "server/script/lua/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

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

/// Each table is read once, however often it is held: stepping over its empty slots takes time that no limit counts.
class PlainTables {
public:
    /// Takes in the table on top of the stack and all that it leads to. False if they are past a limit.
    bool read(lua_State* lua, int depth) {
        const auto [found, isNew] = tables_.try_emplace(lua_topointer(lua, -1));
        if (!isNew) return true;
        const int table = lua_gettop(lua);
        bool fits = depth <= maxPlainDataDepth;
        for (lua_pushnil(lua); fits && lua_next(lua, table) != 0; lua_pop(lua, 1)) {
            Entry entry{.key = sourceOfScalar(lua, -2), .value = sourceOfScalar(lua, -1)};
            if (!entry.key.empty() && lua_istable(lua, -1)) entry.table = lua_topointer(lua, -1);
            bytesRead_ += entry.bytes();
            fits = bytesRead_ <= maxPlainDataBytes && (entry.table == nullptr || read(lua, depth + 1));
            found->second.push_back(std::move(entry));
        }
        lua_settop(lua, table);
        return fits;
    }

    /// Of a table that has been read. Nothing if it is past a limit.
    std::optional<std::string> sourceOf(const void* table) {
        if (std::ssize(path_) == maxPlainDataDepth) return std::nullopt;
        path_.push_back(table);
        std::vector<std::string> entries;
        for (const Entry& entry : tables_.at(table)) {
            bytesWritten_ += entry.bytes();
            if (bytesWritten_ > maxPlainDataBytes) return std::nullopt;
            const bool nests = entry.table != nullptr && std::ranges::count(path_, entry.table) == 0;
            const std::optional<std::string> value = nests ? sourceOf(entry.table) : entry.value;
            if (!value) return std::nullopt;
            if (!entry.key.empty() && !value->empty()) entries.push_back(fmt::format("[{}]={}", entry.key, *value));
        }
        path_.pop_back();
        std::ranges::sort(entries);
        return fmt::format("{{{}}}", fmt::join(entries, ","));
    }

private:
    struct Entry {
        std::string key;
        std::string value;
        const void* table = nullptr; ///< In place of the value.

        [[nodiscard]] std::size_t bytes() const { return key.size() + (table != nullptr ? 2 : value.size()) + 4; }
    };

    std::map<const void*, std::vector<Entry>> tables_;
    std::vector<const void*> path_; ///< The tables that are being written, outermost first.
    std::size_t bytesRead_ = 0;
    std::size_t bytesWritten_ = 0;
};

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
    PlainTables tables;
    lua_pushvalue(lua, index);
    const bool fits = tables.read(lua, 1);
    lua_pop(lua, 1);
    return fits ? tables.sourceOf(lua_topointer(lua, index)) : std::nullopt;
}

} // namespace stockade
