find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

stockade_layer(host
    USES stockade::match stockade::net stockade::replicate stockade::store
    PRIVATE stockade::content stockade::os fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)
