stockade_layer(harness USES stockade::test_support PRIVATE fmt::fmt)
target_compile_definitions(stockade_harness PRIVATE STOCKADE_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
