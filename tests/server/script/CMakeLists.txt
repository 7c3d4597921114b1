stockade_tests(script USES stockade::arena stockade::os stockade::script fmt::fmt)
target_compile_definitions(script_tests PRIVATE STOCKADE_DOCS="${PROJECT_SOURCE_DIR}/docs")
