find_package(EXPAT REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

stockade_layer(content
    USES stockade::sim
    PRIVATE stockade::nav stockade::os EXPAT::EXPAT fmt::fmt ICU::uc nlohmann_json::nlohmann_json PNG::PNG
            pugixml::pugixml ZLIB::ZLIB PkgConfig::sodium PkgConfig::zstd tomlplusplus::tomlplusplus)
