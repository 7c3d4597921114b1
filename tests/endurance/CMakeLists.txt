# These run for minutes, by hand: see docs/hosting.md. A few kills are quick enough for every run of the tests.
add_test(NAME endurance.kills COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/kills.py --kills 6
                                      --programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(endurance.kills PROPERTIES RUN_SERIAL ON TIMEOUT 300)
