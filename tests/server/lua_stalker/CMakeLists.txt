# The scenes of the stalker in C++, played by the one in Lua.
stockade_tests(lua_stalker USES stockade::ai stockade::arena)
target_sources(lua_stalker_tests PRIVATE ../ai/stalker_test.cpp ../ai/theatre.cpp)
