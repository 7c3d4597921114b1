add_test(NAME tools.layers COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
set_tests_properties(tools.layers PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools)
