find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

stockade_tests(content USES stockade::arena fmt::fmt PNG::PNG ZLIB::ZLIB PkgConfig::sodium PkgConfig::zstd)
