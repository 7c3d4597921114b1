pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(NET_SODIUM REQUIRED IMPORTED_TARGET libsodium)
find_package(ICU REQUIRED COMPONENTS uc i18n)
stockade_layer(net USES stockade::world
    PRIVATE stockade::os PkgConfig::ENET PkgConfig::NET_SODIUM ICU::i18n ICU::uc fmt::fmt Threads::Threads)
