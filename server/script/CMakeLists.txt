# Lua built as C++, whose errors are exceptions and so run destructors.
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)

stockade_layer(script USES stockade::sim PRIVATE stockade::ai fmt::fmt PkgConfig::LUA)
