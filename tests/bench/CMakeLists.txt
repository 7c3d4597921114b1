find_package(Boost CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

stockade_layer(bench USES stockade::content stockade::match stockade::nav stockade::os fmt::fmt
               PRIVATE stockade::harness stockade::ops stockade::replicate
                       Boost::headers nlohmann_json::nlohmann_json ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY}
                       ${RECAST_LIBRARY})

target_link_libraries(stockade_bench PRIVATE stockade::net PkgConfig::ENET)

if(STOCKADE_CLIENT)
    target_compile_definitions(stockade_bench PUBLIC STOCKADE_CLIENT)
    target_link_libraries(stockade_bench PRIVATE stockade::audio stockade::link stockade::link_sim stockade::render
                                                 stockade::replicate)
else()
    set_source_files_properties(frame.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

add_executable(stockade-bench main.cpp)
target_link_libraries(stockade-bench PRIVATE stockade::bench stockade::allocator CLI11::CLI11)
target_compile_options(stockade-bench PRIVATE -O0) # Only the flags are parsed here.
