if(NOT STOCKADE_CLIENT)
    return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(X11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
stockade_layer(app USES stockade::ui stockade::link stockade::render stockade::audio
               PRIVATE stockade::content stockade::os stockade::store X11::X11 Threads::Threads fmt::fmt
                       nlohmann_json::nlohmann_json spdlog::spdlog)

add_executable(stockade main.cpp)
target_link_libraries(stockade PRIVATE stockade::app stockade::os CLI11::CLI11 fmt::fmt)
