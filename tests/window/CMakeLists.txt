if(NOT STOCKADE_CLIENT)
    return()
endif()
find_package(nlohmann_json REQUIRED)
find_package(X11 REQUIRED)
stockade_tests(window SERIAL USES stockade::app stockade::harness X11::X11 nlohmann_json::nlohmann_json)
add_dependencies(window_tests stockade stockade-server stockade-bot)

# Loaded into the game with LD_PRELOAD, since only its own process can give it a virtual joystick.
add_library(scripted_pad MODULE scripted_pad/scripted_pad.cpp ../client/virtual_pad/virtual_pad.cpp)
target_include_directories(scripted_pad PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(scripted_pad PRIVATE PkgConfig::sdl2)
add_dependencies(window_tests scripted_pad)
set_target_properties(scripted_pad PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
