// Arguments and results of the functions that scripts call. A wrong argument raises an error in the script.
#pragma once

#include "server/script/lua/lua_api.hpp"
#include "shared/math/vec2.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace stockade {

/// Raises an error at the line that made the call.
[[noreturn]] void raiseError(lua_State* lua, const std::string& text);

[[nodiscard]] float numberAt(lua_State* lua, int index, float least, float most, std::optional<float> fallback = {});
[[nodiscard]] int wholeAt(lua_State* lua, int index, int least, int most, std::optional<int> fallback = {});
/// Degrees, brought into [0, 360).
[[nodiscard]] float angleAt(lua_State* lua, int index);
/// It lasts as long as the argument does.
[[nodiscard]] std::string_view textAt(lua_State* lua, int index);

/// As `tostring`, which shows no address. The text is left on the stack too.
std::string_view pushAsText(lua_State* lua, int index);
/// With no control character, and cut between characters if it is too long.
[[nodiscard]] std::string oneLine(std::string_view text, std::size_t maxBytes);

/// Pushes results, and gives how many. A Vec2 is two.
template <class Value, class... Rest>
int push(lua_State* lua, const Value& value, const Rest&... rest) {
    int count = 1;
    if constexpr (std::is_same_v<Value, bool>) {
        lua_pushboolean(lua, value ? 1 : 0);
    } else if constexpr (std::is_integral_v<Value>) {
        lua_pushinteger(lua, static_cast<lua_Integer>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
        lua_pushnumber(lua, value);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        count = push(lua, value.x, value.y);
    } else {
        const std::string_view text = value;
        lua_pushlstring(lua, text.data(), text.size());
    }
    if constexpr (sizeof...(rest) > 0) count += push(lua, rest...);
    return count;
}

inline int pushNil(lua_State* lua) {
    lua_pushnil(lua);
    return 1;
}

} // namespace stockade
