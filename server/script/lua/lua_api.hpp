// Lua's headers, for its C++ build. <lua.hpp> would give them C linkage, which Debian 13's library does not have.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
