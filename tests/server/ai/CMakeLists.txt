stockade_tests(ai USES stockade::ai stockade::arena)
# It looks at every unit on every tick.
set_source_files_properties(soak_test.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
