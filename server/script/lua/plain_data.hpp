// Flags, numbers, strings and tables of those, on their way into and out of a script.
#pragma once

#include "server/script/lua/lua_api.hpp"
#include "server/sim/rules/mod.hpp"

#include <optional>

namespace stockade {

inline constexpr std::size_t maxPlainDataBytes = std::size_t{256} << 10U;
inline constexpr int maxPlainDataDepth = 16;

/// A whole number is pushed as an integer.
void pushScriptValue(lua_State* lua, const ScriptValue& value);

/// The ASCII source of a table, with its keys sorted and whatever is not plain left out, as is a table inside itself.
/// Nothing if it is past a limit. It runs no script and allocates nothing in Lua, so it cannot change a match.
[[nodiscard]] std::optional<std::string> sourceOfTable(lua_State* lua, int index);

} // namespace stockade
