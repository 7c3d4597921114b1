add_library(stockade_seed_runner STATIC run_seeds.cpp)
target_link_libraries(stockade_seed_runner PRIVATE stockade::os)
