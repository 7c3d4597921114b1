if(NOT STOCKADE_CLIENT)
    return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.24)
# Its macros would spoil the precompiled header, and one of them renames main().
set_target_properties(PkgConfig::sdl2 PROPERTIES INTERFACE_COMPILE_OPTIONS "")
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
stockade_layer(app USES stockade::ui stockade::link stockade::render stockade::audio
               PRIVATE stockade::content stockade::os stockade::store PkgConfig::sdl2 Threads::Threads fmt::fmt
                       nlohmann_json::nlohmann_json spdlog::spdlog)
if(WIN32)
    target_link_libraries(stockade_app PRIVATE imm32)
else()
    find_package(X11 REQUIRED)
    pkg_check_modules(xkbcommon REQUIRED IMPORTED_TARGET xkbcommon)
    target_link_libraries(stockade_app PRIVATE X11::X11 PkgConfig::xkbcommon)
endif()

add_executable(stockade main.cpp)
target_link_libraries(stockade PRIVATE stockade::app stockade::os CLI11::CLI11 fmt::fmt)
