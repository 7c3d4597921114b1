#include "server/script/lua/values.hpp"

#include "server/script/lua/sandbox.hpp"
#include "shared/math/angle.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

namespace stockade {

void raiseError(lua_State* lua, const std::string& text) {
    luaL_error(lua, "%s", text.c_str());
    std::abort(); // Not reached: luaL_error throws.
}

float numberAt(lua_State* lua, int index, float least, float most, std::optional<float> fallback) {
    if (fallback && lua_isnoneornil(lua, index)) return *fallback;
    const double number = luaL_checknumber(lua, index);
    if (number >= least && number <= most) return static_cast<float>(number);
    const std::string given = std::isnan(number) ? "NaN, as from 0/0" : fmt::format("{:g}", number);
    luaL_argerror(lua, index, fmt::format("must be from {} to {}, not {}", least, most, given).c_str());
    return 0;
}

int wholeAt(lua_State* lua, int index, int least, int most, std::optional<int> fallback) {
    if (fallback && lua_isnoneornil(lua, index)) return *fallback;
    const lua_Integer number = luaL_checkinteger(lua, index);
    if (number < least || number > most) {
        luaL_argerror(lua, index, fmt::format("must be from {} to {}, not {}", least, most, number).c_str());
    }
    return static_cast<int>(number);
}

float angleAt(lua_State* lua, int index) { return wrapAngle(std::fmod(numberAt(lua, index, -1e9F, 1e9F), 360.0F)); }

std::string_view textAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

std::string_view pushAsText(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const bool hasOwnText = luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL;
    if (hasOwnText) lua_pop(lua, 1);
    if (!hasOwnText && (lua_istable(lua, index) || lua_isfunction(lua, index))) {
        push(lua, fmt::format("{}: {}", luaL_typename(lua, index), Sandbox::birthOf(lua, index)));
    } else {
        luaL_tolstring(lua, index, nullptr);
    }
    return textAt(lua, -1);
}

std::string oneLine(std::string_view text, std::size_t maxBytes) {
    std::size_t size = std::min(text.size(), maxBytes);
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (size > 0 && size < text.size() && continues(text[size])) --size;
    std::string line(text.substr(0, size));
    for (char& byte : line) {
        if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7F') byte = ' ';
    }
    return line;
}

} // namespace stockade
