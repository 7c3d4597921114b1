stockade_layer(loopback USES stockade::net PkgConfig::ENET)
