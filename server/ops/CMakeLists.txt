find_package(nlohmann_json REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(MINIUPNPC REQUIRED IMPORTED_TARGET miniupnpc)
# Its CMake package would also want the HTTP server and client of the parts that we do not use.
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET prometheus-cpp-core)

stockade_layer(ops USES stockade::net Threads::Threads
               PRIVATE stockade::os fmt::fmt nlohmann_json::nlohmann_json PkgConfig::HTTPLIB
                       PkgConfig::MICROHTTPD PkgConfig::MINIUPNPC PkgConfig::PROMETHEUS)
