stockade_layer(os USES stockade::world PRIVATE fmt::fmt)
target_compile_definitions(stockade_os PRIVATE STOCKADE_VERSION="${PROJECT_VERSION}")
