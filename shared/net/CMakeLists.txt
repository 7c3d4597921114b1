pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(NET_SODIUM REQUIRED IMPORTED_TARGET libsodium)
stockade_layer(net USES stockade::world stockade::os stockade::text
    PRIVATE PkgConfig::ENET PkgConfig::NET_SODIUM fmt::fmt Threads::Threads)
