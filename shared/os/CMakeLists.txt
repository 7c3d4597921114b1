find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
stockade_layer(os USES stockade::world PRIVATE fmt::fmt Threads::Threads ICU::uc PkgConfig::UV)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS STOCKADE_VERSION="${PROJECT_VERSION}")
