pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(NET_SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(NET_UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
stockade_layer(net USES stockade::world
    PRIVATE stockade::os PkgConfig::ENET PkgConfig::NET_SODIUM PkgConfig::NET_UTF8PROC fmt::fmt Threads::Threads)
