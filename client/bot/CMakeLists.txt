find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
stockade_layer(bot USES stockade::link stockade::pilot PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_executable(stockade-bot main.cpp)
target_link_libraries(stockade-bot PRIVATE stockade::bot stockade::allocator CLI11::CLI11 fmt::fmt)
