stockade_tests(ai USES stockade::ai stockade::arena)
set_source_files_properties(soak_test.cpp PROPERTIES COMPILE_OPTIONS -O1) # It looks at every unit on every tick.
