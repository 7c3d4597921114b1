stockade_layer(test_support USES stockade::world stockade::os)
target_compile_definitions(stockade_test_support PRIVATE STOCKADE_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
