find_package(nlohmann_json REQUIRED)

add_subdirectory(harness)

stockade_tests(e2e SERIAL USES stockade::harness stockade::ops nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests stockade-server stockade-bot)
