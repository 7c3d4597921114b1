foreach(tool layers tidy)
    add_test(NAME tools.${tool} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${tool}_test.py)
    set_tests_properties(tools.${tool} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools)
endforeach()
