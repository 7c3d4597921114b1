find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

stockade_layer(cli
    USES stockade::host
    PRIVATE stockade::content stockade::hub stockade::ledger stockade::ops stockade::os fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

add_executable(stockade-server main.cpp)
target_link_libraries(stockade-server PRIVATE stockade::cli stockade::allocator CLI11::CLI11 fmt::fmt)
