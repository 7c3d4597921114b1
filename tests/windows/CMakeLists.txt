add_executable(close-console close_console.cpp)
set_target_properties(close-console PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(quick_tests close-console)
