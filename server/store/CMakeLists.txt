find_package(nlohmann_json REQUIRED)
find_package(SQLiteCpp REQUIRED GLOBAL)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

stockade_layer(store USES stockade::world SQLiteCpp Threads::Threads
               PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::sodium PkgConfig::zstd)
