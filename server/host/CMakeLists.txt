find_package(nlohmann_json REQUIRED)
stockade_layer(host
    USES stockade::match stockade::net stockade::os stockade::replicate stockade::store
    PRIVATE stockade::content fmt::fmt nlohmann_json::nlohmann_json)
