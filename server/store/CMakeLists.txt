find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

stockade_layer(store USES stockade::world Threads::Threads
               PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::zstd SQLite::SQLite3)
