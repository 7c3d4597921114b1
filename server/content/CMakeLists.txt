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
    PRIVATE stockade::nav stockade::os stockade::protocol EXPAT::EXPAT fmt::fmt ICU::uc nlohmann_json::nlohmann_json PNG::PNG
            pugixml::pugixml ZLIB::ZLIB PkgConfig::sodium PkgConfig::zstd tomlplusplus::tomlplusplus)
if(WIN32)
    # The Windows build has a newer Expat, whose replacements for these calls Debian 12's lacks.
    set_source_files_properties(tiled/xml_tree.cpp PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)
endif()
